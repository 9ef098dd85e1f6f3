// A limit on time, which asks the work to stop, and then waits for it.
#pragma once

#include <type_traits>

#include "net/error.hpp"
#include "sleep.hpp"

namespace unblock {

// Calls `work` with a context that is stopped when the time is up, and waits for it to end.
// If that request is what ended it, throws a net::Error.
template <class Work>
std::invoke_result_t<Work&, Context> with_deadline(Context context, AnyDuration timeout,
                                                   Work work) {
  StopSwitch deadline{context};
  const ScopedTimer timer{context.reactor, timeout, [&deadline] { deadline.request_stop(); }};
  try {
    co_return co_await work(deadline.context());
  } catch (const Stopped&) {
    context.throw_if_stopped();  // If the caller was stopped, this is no timeout: pass it on.
    if (!deadline.context().stop.stop_requested()) throw;  // Nor is a stop of the work's own.
    throw net::timeout_error(timeout);
  }
}

}  // namespace unblock
