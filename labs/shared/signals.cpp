// A handler may interrupt anything, even malloc, so it may safely do next to nothing.
#include "signals.hpp"

#include <fcntl.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>

static std::array<std::atomic<int>, NSIG> pipe_for;

static void note_signal(int signal) {
  const int interrupted_errno = errno;
  // If the pipe is full, the write fails, but then the loop is sure to wake anyway.
  [[maybe_unused]] const ssize_t count = ::write(pipe_for[signal], "!", 1);
  errno = interrupted_errno;
}

static bool is_ignored(int signal) {
  struct sigaction present {};
  ::sigaction(signal, nullptr, &present);
  return present.sa_handler == SIG_IGN;
}

SignalWatch::SignalWatch(Reactor& reactor, std::vector<int> signals, Callback on_signal)
    : reactor_{reactor}, signals_{std::move(signals)}, on_signal_{std::move(on_signal)} {
  if (is_ignored(SIGHUP)) std::erase(signals_, SIGHUP);
  for (const int end : {pipe_.reader.get(), pipe_.writer.get()}) ::fcntl(end, F_SETFL, O_NONBLOCK);
  reactor.watch(pipe_.reader.get(), Interest::read, [this] { check(); });
  struct sigaction action {};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (const int signal : signals_) {
    pipe_for.at(signal) = pipe_.writer.get();
    ::sigaction(signal, &action, nullptr);
  }
}

SignalWatch::~SignalWatch() {
  for (const int signal : signals_) std::signal(signal, SIG_DFL);
  reactor_.unwatch(pipe_.reader.get());
}

void SignalWatch::check() {
  std::array<char, 256> bytes;
  if (::read(pipe_.reader.get(), bytes.data(), bytes.size()) > 0) on_signal_();
}
