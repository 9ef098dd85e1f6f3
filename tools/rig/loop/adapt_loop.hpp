// Included after a class Reactor, to make it the program's AnyLoop.
#pragma once

#include <type_traits>

#include "any_loop.hpp"

// Returns what the call does, if the answer has what that needs. If not, it says what is lacking.
#define CALL_IF_WRITTEN(Result, declaration, ...)                 \
  if constexpr (requires { static_cast<Result>(__VA_ARGS__); }) { \
    return static_cast<Result>(__VA_ARGS__);                      \
  }                                                               \
  lacks(declaration)

namespace unblock_checks {

template <class Loop>
using Id = decltype(std::declval<Loop&>().after({}, Callback{}));

// A template, so that a member which is missing is found out, and is no error.
template <class Loop>
class Adapter final : public AnyLoop {
 public:
  void watch(int fd, Interest interest, Callback callback) override {
    CALL_IF_WRITTEN(void, "void watch(int fd, Interest interest, Callback callback)",
                    loop_.watch(fd, static_cast<::Interest>(interest), std::move(callback)));
  }
  void unwatch(int fd) override {
    CALL_IF_WRITTEN(void, "void unwatch(int fd)", loop_.unwatch(fd));
  }

  std::any after(Clock::duration delay, Callback callback) override {
    CALL_IF_WRITTEN(std::any, "TimerId after(Clock::duration delay, Callback callback)",
                    loop_.after(delay, std::move(callback)));
  }
  std::any every(Clock::duration interval, Callback callback) override {
    CALL_IF_WRITTEN(std::any, "TimerId every(Clock::duration interval, Callback callback)",
                    static_cast<Id<Loop>>(loop_.every(interval, std::move(callback))));
  }
  void cancel(const std::any& id) override {
    CALL_IF_WRITTEN(void, "void cancel(TimerId id), where TimerId{} can be made",
                    loop_.cancel(id.has_value() ? std::any_cast<Id<Loop>>(id) : Id<Loop>{}));
  }

  void future_tick(Callback callback) override {
    CALL_IF_WRITTEN(void, "void future_tick(Callback callback)",
                    loop_.future_tick(std::move(callback)));
  }
  void next_tick(Callback callback) override {
    CALL_IF_WRITTEN(void, "void next_tick(Callback callback)",
                    loop_.next_tick(std::move(callback)));
  }
  void run() override { CALL_IF_WRITTEN(void, "void run()", loop_.run()); }
  void stop() override { CALL_IF_WRITTEN(void, "void stop()", loop_.stop()); }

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
  return unblock_checks::adapt<::Reactor>();
}

}  // namespace unblock_checks
