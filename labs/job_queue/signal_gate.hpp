// SIGTERM and SIGINT, for a program that restarts itself. exec forgets handlers and unread pipes,
// but a signal that is blocked waits in the kernel, and is still there after the exec.
#pragma once

#include <csignal>

#include "poll_poller.hpp"
#include "scope/at_exit.hpp"

// Keeps them blocked, except while the loop sleeps. They stay so when it has gone, and in every
// thread that is started meanwhile. So make it before any thread, and watch them before it waits.
class SignalGate final : public Poller {
 public:
  SignalGate() { set(SIG_BLOCK); }

  void watch(int fd, Interest interest) override { poller_.watch(fd, interest); }
  void unwatch(int fd) override { poller_.unwatch(fd); }
  std::vector<Event> wait(int timeout_ms) override {
    set(SIG_UNBLOCK);
    const AtExit shut{[] { set(SIG_BLOCK); }};
    return poller_.wait(timeout_ms);
  }

 private:
  static void set(int how) {
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGTERM, SIGINT}) sigaddset(&signals, signal);
    ::pthread_sigmask(how, &signals, nullptr);
  }

  PollPoller poller_;
};
