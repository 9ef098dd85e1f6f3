// Included after a class Reactor, to make it the program's AnyLoop.
#pragma once

#include <type_traits>

#include "any_loop.hpp"

namespace unblock_checks {

// A template, so that a member which is missing is found out, and is no error.
template <class Loop>
class Adapter final : public AnyLoop {
 public:
  void watch(int fd, Interest interest, Callback callback) override {
    const auto same = static_cast< ::Interest>(interest);
    if constexpr (requires { loop_.watch(fd, same, Callback{}); }) {
      loop_.watch(fd, same, std::move(callback));
    } else {
      lacks("void watch(int fd, Interest interest, Callback callback)");
    }
  }

  void unwatch(int fd) override {
    if constexpr (requires { loop_.unwatch(fd); }) {
      loop_.unwatch(fd);
    } else {
      lacks("void unwatch(int fd)");
    }
  }

  std::any after(Clock::duration delay, Callback callback) override {
    if constexpr (requires { std::any{loop_.after(delay, Callback{})}; }) {
      return loop_.after(delay, std::move(callback));
    } else {
      lacks("TimerId after(Clock::duration delay, Callback callback)");
    }
  }

  std::any every(Clock::duration interval, Callback callback) override {
    if constexpr (requires {
                    requires std::is_same_v<decltype(loop_.every(interval, callback)),
                                            decltype(loop_.after(interval, callback))>;
                  }) {
      return loop_.every(interval, std::move(callback));
    } else {
      lacks("TimerId every(Clock::duration interval, Callback callback)");
    }
  }

  void cancel(const std::any& id) override {
    if constexpr (requires { loop_.cancel(decltype(loop_.after({}, Callback{})){}); }) {
      using Id = decltype(loop_.after({}, Callback{}));
      loop_.cancel(id.has_value() ? std::any_cast<Id>(id) : Id{});
    } else {
      lacks("void cancel(TimerId id), where TimerId{} can be made");
    }
  }

  void future_tick(Callback callback) override {
    if constexpr (requires { loop_.future_tick(Callback{}); }) {
      loop_.future_tick(std::move(callback));
    } else {
      lacks("void future_tick(Callback callback)");
    }
  }

  void next_tick(Callback callback) override {
    if constexpr (requires { loop_.next_tick(Callback{}); }) {
      loop_.next_tick(std::move(callback));
    } else {
      lacks("void next_tick(Callback callback)");
    }
  }

  void run() override {
    if constexpr (requires { loop_.run(); }) {
      loop_.run();
    } else {
      lacks("void run()");
    }
  }

  void stop() override {
    if constexpr (requires { loop_.stop(); }) {
      loop_.stop();
    } else {
      lacks("void stop()");
    }
  }

 private:
  Loop loop_;
};

template <class Loop>
std::unique_ptr<AnyLoop> adapt() {
  if constexpr (std::is_default_constructible_v<Loop>) {
    // Not make_unique, which would zero the members that the answer has left uninitialised.
    return std::unique_ptr<AnyLoop>{new Adapter<Loop>};
  } else {
    lacks("Reactor()");
  }
}

// NOLINTNEXTLINE(misc-definitions-in-headers): a program has one answer, so this is included once.
std::unique_ptr<AnyLoop> make_loop() {
  return unblock_checks::adapt< ::Reactor>();
}

}  // namespace unblock_checks
