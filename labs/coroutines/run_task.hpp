// From ordinary code into a coroutine.
#pragma once

#include "reactor.hpp"
#include "scope/at_exit.hpp"
#include "task.hpp"

template <class T>
Task<T> followed_by(Task<T> task, Callback action) {
  const AtExit however_it_ends{std::move(action)};
  co_return co_await task;
}

// Runs the reactor until the task ends. If the reactor stops or runs out of work first, the task is
// destroyed, and this throws.
template <class T>
T run_task(Reactor& reactor, Task<T> task) {
  Task<T> whole = followed_by(std::move(task), [&] { reactor.stop(); });
  whole.start();
  if (!whole.is_done()) reactor.run();
  if (!whole.is_done()) throw std::runtime_error{"interrupted"};
  return whole.result();
}
