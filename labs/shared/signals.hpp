// Signals as events: the handler only writes to a pipe, and the reactor does the rest.
#pragma once

#include <vector>

#include "net/pipe.hpp"
#include "reactor.hpp"

// While one exists, the reactor always has something to wait for. Make only one for a signal.
class SignalWatch {
 public:
  // Several signals that come close together may give one call. SIGHUP is left alone if it is being
  // ignored, as it is under nohup.
  SignalWatch(Reactor& reactor, std::vector<int> signals, Callback on_signal);
  SignalWatch(const SignalWatch&) = delete;
  SignalWatch& operator=(const SignalWatch&) = delete;
  // The signals go back to their default actions.
  ~SignalWatch();

  // Calls back now, if a signal has come since the reactor last looked.
  void check();

 private:
  Reactor& reactor_;
  std::vector<int> signals_;
  Callback on_signal_;
  net::Pipe pipe_;
};
