// Signals as events. A handler may interrupt anything, even malloc, so it may safely do next to
// nothing. Ours only writes to a pipe, and the loop does the rest.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "net/pipe.hpp"
#include "reactor.hpp"

namespace unblock {

// While one exists, the loop always has something to wait for.
class SignalWatch {
 public:
  // A signal that comes again before the call gives one call. SIGHUP is left alone if it is being
  // ignored, as under nohup. A signal that already has a watch throws std::logic_error.
  SignalWatch(Reactor& reactor, const std::vector<int>& signals, std::function<void(int)> on_signal)
      : reactor_{reactor}, on_signal_{std::move(on_signal)} {
    for (const int signal : signals) {
      if (pipe_for.at(signal) != nullptr) {
        throw std::logic_error{"signal " + std::to_string(signal) + " already has a watch"};
      }
    }
    ::fcntl(pipe_.reader.get(), F_SETFL, O_NONBLOCK);
    reactor.watch(pipe_.reader.get(), Interest::read, [this] { check(); });
    for (const int signal : signals) catch_signal(signal);
  }
  SignalWatch(const SignalWatch&) = delete;
  // The signals go back to what they did before.
  ~SignalWatch() {
    for (const auto& [signal, action] : old_actions_) {
      ::sigaction(signal, &action, nullptr);
      pipe_for[signal] = nullptr;
    }
    reactor_.unwatch(pipe_.reader.get());
  }

  // Calls back now, if a signal has come since the loop last looked.
  void check() {
    unsigned char signal = 0;
    if (::read(pipe_.reader.get(), &signal, 1) != 1) return;
    is_pending[signal] = false;
    const auto on_signal = on_signal_;  // A copy, since it may destroy this watch.
    on_signal(signal);
  }

 private:
  static void note_signal(int signal) {
    const net::Pipe* const pipe = pipe_for[signal];
    if (pipe == nullptr || is_pending[signal].exchange(true)) return;
    const int interrupted_errno = errno;
    const auto byte = static_cast<unsigned char>(signal);
    [[maybe_unused]] const ssize_t count = ::write(pipe->writer.get(), &byte, 1);
    errno = interrupted_errno;
  }

  void catch_signal(int signal) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) return;
    old_actions_.emplace(signal, action);
    is_pending[signal] = false;
    pipe_for[signal] = &pipe_;
    action.sa_handler = note_signal;
    action.sa_flags = SA_RESTART;
    ::sigaction(signal, &action, nullptr);
  }

  static inline std::array<std::atomic<const net::Pipe*>, NSIG> pipe_for{};
  static inline std::array<std::atomic<bool>, NSIG> is_pending{};

  Reactor& reactor_;
  std::function<void(int)> on_signal_;
  net::Pipe pipe_;
  std::map<int, struct sigaction> old_actions_;
};

}  // namespace unblock
