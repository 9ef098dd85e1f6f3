// One reactor, which accepts clients and serves them all. Four of the models are made of this.
#pragma once

#include "connection.hpp"

class LoopServer {
 public:
  explicit LoopServer(const Service& service, LoopExtras extras = {});

  // Until the server is to stop, and the requests in hand are answered.
  void run() { reactor_.run(); }

 private:
  void start_accepting();
  void accept_one();
  void stop();

  const Service& service_;
  Reactor reactor_;
  Responder responder_;
  TimerId pause_;
  std::map<int, Connection> connections_;
  Connection::Setting setting_{reactor_, service_.client_timeout, responder_, connections_};
};
