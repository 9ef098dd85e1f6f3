// What a loop tells the trace about the callbacks that it holds. Under --trace, each of these wraps
// the callback in one that reports when it runs and when it goes. Otherwise each tests one flag.
#pragma once

#include <chrono>
#include <functional>

#include "trace/run.hpp"

namespace trace {
namespace detail {

// True only on the main thread of a recording that is for a replay.
inline thread_local bool follows_callbacks = false;

void follow(std::function<void()>& callback, Callback held);
void unwatch(int fd, bool reads, bool writes);

}  // namespace detail

inline void queued(std::function<void()>& callback) {
  if (detail::follows_callbacks) detail::follow(callback, {.list = List::queue});
}

// Queued to run before everything else.
inline void queued_ahead(std::function<void()>& callback) {
  if (detail::follows_callbacks) detail::follow(callback, {.list = List::queue, .ahead = true});
}

// Replaces any earlier watch of fd. A shared descriptor may have a reader and a writer at once, so
// there it replaces only a watch for the same direction.
inline void watched(std::function<void()>& callback, int fd, bool reads, bool writes,
                    bool is_shared = false) {
  if (!detail::follows_callbacks) return;
  detail::follow(
      callback,
      {.list = List::watches, .fd = fd, .reads = reads, .writes = writes, .is_shared = is_shared});
}

// Without this, a watch counts until its callback is destroyed, which is late if it is running.
inline void unwatched(int fd, bool reads = true, bool writes = true) {
  if (detail::follows_callbacks) detail::unwatch(fd, reads, writes);
}

inline void timed(std::function<void()>& callback, Time delay, bool repeats) {
  if (!detail::follows_callbacks) return;
  detail::follow(callback, {.list = List::timers, .delay = delay, .repeats = repeats});
}

}  // namespace trace
