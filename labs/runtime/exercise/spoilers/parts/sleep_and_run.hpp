// Waiting for time to pass, and the way from ordinary code into a task.
#pragma once

#include <stdexcept>
#include <utility>

inline Task<> sleep_for(Context context, Clock::duration delay) {
  Condition alarm;
  const TimerId timer = context.reactor.after(delay, [&] { alarm.notify_one(); });
  const AtExit cancel{[&] { context.reactor.cancel(timer); }};
  co_await alarm.wait(context);
}

template <class T>
Task<T> then_stop(Reactor& reactor, Task<T> task) {
  const AtExit however_it_ends{[&] { reactor.stop(); }};
  co_return co_await task;
}

template <class T>
T run_task(Reactor& reactor, Task<T> task) {
  Task<T> whole = then_stop(reactor, std::move(task));
  whole.start();
  if (!whole.is_done()) reactor.run();
  if (!whole.is_done()) throw std::runtime_error{"the loop has ended, and the task still waits"};
  return whole.result();
}
