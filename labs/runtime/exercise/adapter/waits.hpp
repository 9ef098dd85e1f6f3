// What proxy.hpp declares of stages 2, 3, 6 and 7, as calls of the answer.
#pragma once

#include "tasks.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): a program has one answer, so this is included once.
namespace unblock_checks {

// These three may give an awaiter, which only a coroutine can wait for.
auto wait_on(auto& real, auto context) -> RealTask<void, decltype(real.wait(context))> {
  co_await real.wait(context);
}
auto until_readable(auto& real, auto context) -> RealTask<void, decltype(real.readable(context))> {
  co_await real.readable(context);
}
auto until_writable(auto& real, auto context) -> RealTask<void, decltype(real.writable(context))> {
  co_await real.writable(context);
}

Task<> sleep_for(const Context& context, Clock::duration delay) {
  return IF_WRITTEN(Task<>, "Task<> sleep_for(Context context, Clock::duration delay)",
                    hide(::sleep_for(REAL_CONTEXT, Clock::duration{delay})));
}

Condition::Condition() : real_{IF_WRITTEN(Owner, "class Condition", new LATER(::Condition))} {}

Task<> Condition::wait(const Context& context) {
  return IF_WRITTEN(Task<>, "Condition::wait(Context context)",
                    hide(wait_on(REAL(::Condition), REAL_CONTEXT)));
}
void Condition::notify_one() {
  IF_WRITTEN(void, "void Condition::notify_one()", REAL(::Condition).notify_one());
}
void Condition::notify_all() {
  IF_WRITTEN(void, "void Condition::notify_all()", REAL(::Condition).notify_all());
}

AsyncSocket::AsyncSocket(Reactor& reactor, net::Descriptor owned)
    : real_{IF_WRITTEN(Owner,
                       "AsyncSocket::AsyncSocket(Reactor& reactor, net::Descriptor descriptor)",
                       new LATER(::AsyncSocket)(reactor, std::move(owned)))} {}

int AsyncSocket::fd() const {
  return IF_WRITTEN(int, "int AsyncSocket::fd()", REAL(::AsyncSocket).fd());
}
void AsyncSocket::close() {
  IF_WRITTEN(void, "void AsyncSocket::close()", REAL(::AsyncSocket).close());
}
net::Descriptor AsyncSocket::release() {
  return IF_WRITTEN(net::Descriptor, "net::Descriptor AsyncSocket::release()",
                    REAL(::AsyncSocket).release());
}
Task<> AsyncSocket::readable(const Context& context) {
  return IF_WRITTEN(Task<>, "AsyncSocket::readable(Context context)",
                    hide(until_readable(REAL(::AsyncSocket), REAL_CONTEXT)));
}
Task<> AsyncSocket::writable(const Context& context) {
  return IF_WRITTEN(Task<>, "AsyncSocket::writable(Context context)",
                    hide(until_writable(REAL(::AsyncSocket), REAL_CONTEXT)));
}
Task<Item> AsyncSocket::read(const Context& context) {
  return IF_WRITTEN(Task<Item>, "Task<std::string> AsyncSocket::read(Context context)",
                    hide(as_item<std::string>(REAL(::AsyncSocket).read(REAL_CONTEXT))));
}
Task<> AsyncSocket::write_all(const Context& context, const std::string& bytes) {
  return IF_WRITTEN(Task<>, "Task<> AsyncSocket::write_all(Context context, std::string bytes)",
                    hide(REAL(::AsyncSocket).write_all(REAL_CONTEXT, std::string{bytes})));
}
Task<Item> AsyncSocket::accept(const Context& context) {
  return IF_WRITTEN(Task<Item>, "Task<net::Descriptor> AsyncSocket::accept(Context context)",
                    hide(as_item<net::Descriptor>(REAL(::AsyncSocket).accept(REAL_CONTEXT))));
}

Queue::Queue(std::size_t capacity)
    : real_{IF_WRITTEN(Owner, "Queue<T>::Queue(std::size_t capacity)",
                       new ::Queue<LATER(Item)>(capacity))} {}

Task<> Queue::push(const Context& context, const std::string& text) {
  return IF_WRITTEN(Task<>, "Task<> Queue<T>::push(Context context, T item)",
                    hide(REAL(::Queue<LATER(Item)>).push(REAL_CONTEXT, Item{text})));
}
Task<Item> Queue::pop(const Context& context) {
  return IF_WRITTEN(Task<Item>, "Task<T> Queue<T>::pop(Context context)",
                    hide(REAL(::Queue<LATER(Item)>).pop(REAL_CONTEXT)));
}
bool Queue::try_push(const std::string& text) {
  return IF_WRITTEN(bool, "bool Queue<T>::try_push(T item)",
                    REAL(::Queue<LATER(Item)>).try_push(Item{text}));
}
std::optional<Item> Queue::try_pop() {
  return IF_WRITTEN(std::optional<Item>, "std::optional<T> Queue<T>::try_pop()",
                    REAL(::Queue<LATER(Item)>).try_pop());
}

// As a lambda is that has been given a std::unique_ptr, and says `mutable`.
template <class T>
struct BlockingCall {
  T operator()() { return static_cast<T>((*work)()); }

  std::unique_ptr<std::function<Item()>> work;
};

template <class T>
Task<T> run_blocking(const Context& context, std::function<Item()> work) {
  BlockingCall<T> call{std::make_unique<decltype(work)>(std::move(work))};
  return IF_WRITTEN(Task<T>,
                    "template <class Work> Task<R> run_blocking(Context context, Work work)\n"
                    "R is what work() returns, and may be void. The work cannot be copied.",
                    hide(::run_blocking(REAL_CONTEXT, std::move(call))));
}
template Task<> run_blocking(const Context&, std::function<Item()>);
template Task<Item> run_blocking(const Context&, std::function<Item()>);

}  // namespace unblock_checks
// NOLINTEND(misc-definitions-in-headers)
