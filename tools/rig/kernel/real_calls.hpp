// How a program that has defined its own poll(), or another such call, reaches the system's.
#pragma once

#include <dlfcn.h>
#include <poll.h>

#include <cstdlib>

namespace unblock_checks {

// The system's function, where the program has one of the same name and type.
template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(::dlsym(RTLD_NEXT, name));
}

inline int real_poll(pollfd* entries, nfds_t count, int timeout_ms) {
  static const auto poll = real<int(pollfd*, nfds_t, int)>("poll");
  return poll(entries, count, timeout_ms);
}

}  // namespace unblock_checks

#ifdef __GLIBC__
// With _FORTIFY_SOURCE, a poll() of an array of known size is compiled as a call of this. The
// library's own would go straight to the kernel.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
extern "C" [[gnu::used]] inline int __poll_chk(pollfd* entries, nfds_t count, int timeout_ms,
                                               std::size_t bytes) {
  if (count > bytes / sizeof(pollfd)) std::abort();
  return ::poll(entries, count, timeout_ms);
}
#endif
