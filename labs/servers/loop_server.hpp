// One reactor, which accepts clients and serves them all. Four of the models are made of this.
#pragma once

#include "connection.hpp"

class LoopServer {
 public:
  explicit LoopServer(const Service& service, LoopExtras extras = {})
      : service_{service}, responder_{reactor_, service, extras} {}

  // Until the server is to stop, and the requests in hand are answered.
  void run();

 private:
  Task<> accept_clients(Context context, Scope& scope);

  const Service& service_;
  Reactor reactor_{best_poller()};
  Responder responder_;
};
