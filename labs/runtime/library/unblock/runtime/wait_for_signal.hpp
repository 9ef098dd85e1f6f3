// A signal, as something that a task can wait for.
#pragma once

#include "condition.hpp"
#include "signal_watch.hpp"

namespace unblock {

// Gives the one that came. They are caught only during the wait, so after it a second Ctrl-C ends
// the process as usual. To miss none, keep a SignalWatch.
template <class... Signals>
Task<int> wait_for_signal(Context context, Signals... signals) {
  Condition arrived{"a signal"};
  int first = 0;
  const SignalWatch watch{context.reactor, {signals...}, [&](int signal) {
                            if (first == 0) first = signal;
                            arrived.notify_one();
                          }};
  co_await arrived.wait(context);
  co_return first;
}

}  // namespace unblock
