// Boost.Context switches between the stacks, and this file decides when.
#include "fiber.hpp"

#include <stdexcept>
#include <utility>

#include "channel.hpp"
#include "guarded_stacks.hpp"
#include "net/error.hpp"
#include "scope/at_exit.hpp"
#include "trace/trace.hpp"

namespace context = boost::context;

static const trace::GoBetween fibers_go_between;
static thread_local Fiber* running = nullptr;

// These are not std::exceptions, so that ordinary handlers let them pass. If a timeout were thrown
// as a net::Error, a retry loop inside the work would catch it, and go on past the deadline.
struct Unwind {};
struct Expired {
  const Clock::duration* deadline;  // Says whose it was, since deadlines may be nested.
};

Fiber::Fiber(Reactor& reactor, Callback body) : reactor_{reactor}, body_{std::move(body)} {
  start_ = reactor.after({}, [this] { start(); });
}

Fiber::~Fiber() {
  reactor_.cancel(start_);
  if (inside_) resume(std::make_exception_ptr(Unwind{}));
}

void Fiber::start() {
  const auto run = [this](context::fiber&& outside) {
    outside_ = std::move(outside);
    try {
      body_();
    } catch (...) {
      thrown_ = std::current_exception();
    }
    has_ended_ = true;
    return std::move(outside_);
  };
  inside_ = {std::allocator_arg, GuardedStacks{}, run};
  resume();
}

// A context::fiber marks where the other side has stopped. Its resume() uses it up and switches
// there. When control comes back, it returns a new one, for where the other side has stopped now.
void Fiber::suspend() {
  outside_ = std::move(outside_).resume();
  if (to_throw_) std::rethrow_exception(std::exchange(to_throw_, nullptr));
}

void Fiber::resume(const std::exception_ptr& error) {
  to_throw_ = error;
  Fiber* const caller = std::exchange(running, this);
  inside_ = std::move(inside_).resume();
  running = caller;
  if (has_ended_ && joiner_ != nullptr) joiner_->resume();
}

void Fiber::join() {
  if (!has_ended_) {
    joiner_ = &current();
    const AtExit forget{[this] { joiner_ = nullptr; }};
    joiner_->suspend();
  }
  if (thrown_) std::rethrow_exception(thrown_);
}

Fiber& Fiber::current() {
  if (running == nullptr) throw std::logic_error{"only a fiber can wait"};
  return *running;
}

void this_fiber::wait_until_ready(int fd, Interest interest) {
  Fiber& fiber = Fiber::current();
  Channel channel{fiber.reactor(), fd};
  channel.start(interest, [&fiber] { fiber.resume(); });
  fiber.suspend();
}

void this_fiber::sleep_for(Clock::duration delay) {
  Fiber& fiber = Fiber::current();
  const TimerId timer = fiber.reactor().after(delay, [&fiber] { fiber.resume(); });
  const AtExit cancel{[&] { fiber.reactor().cancel(timer); }};
  fiber.suspend();
}

void this_fiber::with_timeout(Clock::duration timeout, const Callback& work) {
  Fiber& fiber = Fiber::current();
  const TimerId timer = fiber.reactor().after(
      timeout, [&] { fiber.resume(std::make_exception_ptr(Expired{&timeout})); });
  const AtExit cancel{[&] { fiber.reactor().cancel(timer); }};
  try {
    work();
  } catch (const Expired& expired) {
    if (expired.deadline != &timeout) throw;
    throw net::timeout_error(timeout);
  }
}
