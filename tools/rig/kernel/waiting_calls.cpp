// The answer's clock, and the calls in which it may sleep. The linker prefers a program's own
// definition to a library's, so they arrive here, and go on to the pretend kernel if there is one.
#include <sys/select.h>
#include <unistd.h>

#include <cerrno>
#include <ctime>
#include <thread>

#ifdef __linux__
#include <sys/epoll.h>
#endif

#include "kernel/kernel.hpp"
#include "kernel/real_calls.hpp"

using unblock_checks::Kernel;
using unblock_checks::real;

static thread_local Kernel* current_kernel = nullptr;
static thread_local int real_poll_count = 0;

Kernel* Kernel::current() {
  return current_kernel;
}

void Kernel::make_current(Kernel* kernel) {
  current_kernel = kernel;
}

int unblock_checks::real_polls() {
  return real_poll_count;
}

std::chrono::steady_clock::time_point std::chrono::steady_clock::now() noexcept {
  if (Kernel* const kernel = Kernel::current()) return kernel->read_clock();
  timespec time{};
  ::clock_gettime(CLOCK_MONOTONIC, &time);
  return time_point{seconds{time.tv_sec} + nanoseconds{time.tv_nsec}};
}

static void note_wait(const char* name) {
  if (Kernel* const kernel = Kernel::current()) kernel->on_other_wait(name);
}

template <class... Arguments>
static int wait_in(const char* name, Arguments... arguments) {
  note_wait(name);
  return real<int(Arguments...)>(name)(arguments...);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's are reserved.
extern "C" int poll(pollfd* entries, nfds_t count, int timeout_ms) {
  if (Kernel* const kernel = Kernel::current())
    return kernel->on_poll({entries, count}, timeout_ms);
  ++real_poll_count;
  return unblock_checks::real_poll(entries, count, timeout_ms);
}

// This has the linkage that the system's header gave it, which on macOS is not "C".
int select(int count, fd_set* in, fd_set* out, fd_set* odd, timeval* time) {
  return wait_in("select", count, in, out, odd, time);
}

extern "C" int pselect(int count, fd_set* in, fd_set* out, fd_set* odd, const timespec* time,
                       const sigset_t* signals) {
  return wait_in("pselect", count, in, out, odd, time, signals);
}

#ifdef __linux__
extern "C" int ppoll(pollfd* entries, nfds_t count, const timespec* time, const sigset_t* signals) {
  return wait_in("ppoll", entries, count, time, signals);
}

extern "C" int epoll_wait(int epoll, epoll_event* events, int count, int timeout_ms) {
  return wait_in("epoll_wait", epoll, events, count, timeout_ms);
}
#endif

extern "C" int usleep(useconds_t time) {
  return wait_in("usleep", time);
}

extern "C" int nanosleep(const timespec* time, timespec* left) {
#ifndef _LIBCPP_VERSION
  note_wait("sleep_for, or nanosleep");  // The one is a call of the other, in a header.
#endif
  return wait_in("nanosleep", time, left);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

#ifdef _LIBCPP_VERSION
// libc++ has this in its shared library, whose own calls Apple's linker does not send to us.
void std::this_thread::sleep_for(const std::chrono::nanoseconds& time) {
  note_wait("sleep_for");
  timespec left{time.count() / 1'000'000'000, time.count() % 1'000'000'000};
  while (::nanosleep(&left, &left) < 0 && errno == EINTR) continue;
}
#endif
