// Accepting, and stopping.
#include "loop_server.hpp"

void LoopServer::run() {
  const auto serve = [this](Scope& scope) -> Task<> {
    scope.start([&](Context own) { return accept_clients(own, scope); });
    Readiness stop{reactor_, service_.stop};
    co_await stop.readable(scope.context());
    scope.request_stop();
  };
  run_task(reactor_, with_scope({reactor_}, serve));
}

Task<> LoopServer::accept_clients(Context context, Scope& scope) {
  Readiness listener{reactor_, service_.listener};
  while (true) {
    // One in a turn, so that other loops on the same listener get their share.
    co_await listener.readable(context);
    Accepted accepted = accept_client(service_.listener);
    if (accepted.client.is_open()) {
      scope.start([this, socket = std::move(accepted.client)](Context own) mutable {
        return serve_connection(own, service_, responder_, std::move(socket));
      });
    }
    if (accepted.must_pause) co_await sleep_for(context, accept_pause);
  }
}
