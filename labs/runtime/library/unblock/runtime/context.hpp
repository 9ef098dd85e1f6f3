// How a task is asked to stop, and how it says that it has.
#pragma once

#include <atomic>
#include <exception>
#include <utility>

#include "intrusive_list.hpp"
#include "reactor.hpp"

namespace unblock {

// Not a std::exception, so that a handler for errors lets it pass.
struct Stopped {};

// The runtime always throws this one. A throw takes as long as fifty wake-ups, and a scope can
// recognise this without another.
inline const std::exception_ptr& the_stopped() {
  static const std::exception_ptr stopped = std::make_exception_ptr(Stopped{});
  return stopped;
}

class StopListener {
 public:
  virtual void on_stop() = 0;

  ListHook<StopListener> listening{this};

 protected:
  ~StopListener() = default;
};

struct StopState {
  std::atomic<bool> is_requested = false;  // A blocking call may look, from its own thread.
  IntrusiveList<StopListener> listeners;
};

struct StopToken {
  bool stop_requested() const { return state != nullptr && state->is_requested; }

  // Tells the listener of a request: at once, if there has been one already.
  void tell(StopListener& listener) const {
    if (stop_requested()) {
      listener.on_stop();
    } else if (state != nullptr) {
      state->listeners.push_back(listener.listening);
    }
  }

  StopState* state = nullptr;  // Null if nobody can stop it.
};

// What every wait is handed: the loop to wait on, and a way to hear that it is no longer wanted.
struct Context {
  void throw_if_stopped() const {
    if (stop.stop_requested()) std::rethrow_exception(the_stopped());
  }

  Reactor& reactor;
  StopToken stop = {};
};

// A context that no request reaches, for clean-up that has to wait.
inline Context shield(Context context) {
  return {context.reactor};
}

// Asks all who hold its context to stop. Its parent's request is passed on; its own never goes up.
// It must outlive the use of its contexts.
class StopSwitch final : StopListener {
 public:
  explicit StopSwitch(const Context& parent) : reactor_{parent.reactor} { parent.stop.tell(*this); }

  Context context() const { return {reactor_, {&state_}}; }
  void request_stop() {
    state_.is_requested = true;
    while (!state_.listeners.empty()) state_.listeners.pop_front().on_stop();
  }

 private:
  void on_stop() override { request_stop(); }

  Reactor& reactor_;
  mutable StopState state_;
};

// For as long as it lives, a stop request calls back. It is for passing the request on to something
// that is no task, such as the kernel.
class StopCallback final : StopListener {
 public:
  StopCallback(StopToken token, Callback callback) : callback_{std::move(callback)} {
    token.tell(*this);
  }

 private:
  void on_stop() override { callback_(); }

  Callback callback_;
};

}  // namespace unblock
