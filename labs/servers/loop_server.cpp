// Accepting, and stopping.
#include "loop_server.hpp"

#include "pollers/pollers.hpp"

LoopServer::LoopServer(const Service& service, LoopExtras extras)
    : service_{service}, reactor_{make_poller()}, responder_{reactor_, service, extras} {
  reactor_.watch(service_.stop, Interest::read, [this] { stop(); });
  start_accepting();
}

void LoopServer::start_accepting() {
  reactor_.watch(service_.listener, Interest::read, [this] { accept_one(); });
}

// One in a turn, so that other loops on the same listener get their share.
void LoopServer::accept_one() {
  Accepted accepted = accept_client(service_.listener);
  if (const int fd = accepted.client.get(); fd >= 0) {
    connections_.try_emplace(fd, setting_, std::move(accepted.client));
  } else if (accepted.must_pause) {
    reactor_.unwatch(service_.listener);
    pause_ = reactor_.after(accept_pause, [this] { start_accepting(); });
  }
}

// When the last connection has gone, nothing is left to wait for, and run() returns.
void LoopServer::stop() {
  reactor_.unwatch(service_.stop);
  reactor_.unwatch(service_.listener);
  reactor_.cancel(pause_);
  for (auto next = connections_.begin(); next != connections_.end();) (next++)->second.finish_up();
}
