// For the checks of an asynchronous function: the calls that it makes to its callbacks.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <thread>

#include "exercise/check.hpp"
#include "exercise/feeds.hpp"
#include "net/error.hpp"

class Calls {
 public:
  // Makes the call, which must neither run the loop nor call back. Its arguments should be
  // temporaries, so that the sanitizer notices a reference that is kept to one.
  template <class AnyLoop>
  void start(AnyLoop& loop, const std::function<void()>& call) {
    const auto sentry = [this] {
      expect(!is_starting_, "It ran the loop. It must return at once, and leave that to others.");
    };
    if constexpr (requires { loop.add(sentry); }) {
      loop.add(sentry);
    } else {
      loop.next_tick(sentry);
    }
    is_starting_ = true;
    call();
    is_starting_ = false;
  }

  // Runs the loop. Returns the calls so far, and what came out of run(), as "on_done One, ...".
  template <class AnyLoop>
  std::string run(AnyLoop& loop) {
    try {
      loop.run();
    } catch (const net::Error& error) {
      note("run() threw " + std::string{name_of(error.kind())});
    } catch (const CallersBug&) {
      note("run() threw it");
    }
    return notes_;
  }

  const std::string& so_far() const { return notes_; }

  void note(const std::string& call) {
    expect(!is_starting_, "It called back before it had returned (" + call +
                              ").\nThat must come later, from the loop.");
    expect(std::this_thread::get_id() == thread_, "It called back from another thread.");
    expect(++count_ < 20, "It calls back again and again: " + notes_);
    notes_ += (notes_.empty() ? "" : ", ") + call;
  }

  auto on_done() {
    return [this](const news::Articles& articles) { note("on_done " + titles_of(articles)); };
  }
  auto on_error() {
    return
        [this](const net::Error& error) { note("on_error " + std::string{name_of(error.kind())}); };
  }
  // A callback of any type, with a bug in it.
  auto throwing(const std::string& name) {
    return [this, name](const auto&...) {
      note(name + " throws");
      throw CallersBug{"a bug in the caller's callback"};
    };
  }

 private:
  struct CallersBug : std::runtime_error {
    using std::runtime_error::runtime_error;
  };

  std::string notes_;
  int count_ = 0;
  bool is_starting_ = false;
  std::thread::id thread_ = std::this_thread::get_id();
};
