// The calls of a learner's loop arrive here, so that the timeline can show it asleep.
#include "kernel/real_calls.hpp"
#include "trace/trace.hpp"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the system's are reserved.
extern "C" int poll(pollfd* entries, nfds_t count, int timeout_ms) {
  const trace::Asleep asleep{"poll", timeout_ms, trace::Line{}};
  return unblock_checks::real_poll(entries, count, timeout_ms);
}
