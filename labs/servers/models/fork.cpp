// A process for each connection, as in PostgreSQL.
#include "blocking.hpp"
#include "models.hpp"
#include "processes.hpp"

namespace {

// The parent waits for three things: a client, the end of a child, and the stop.
struct Parent {
  void accept_one() {
    const Accepted accepted = accept_client(service.listener);
    if (!accepted.client.is_open() && !accepted.must_pause) return;
    const Callback body = [&] {
      ::close(service.listener);
      serve_client(service, accepted.client);
    };
    const auto on_end = [this](pid_t, int) { accept_if_there_is_room(); };
    const bool has_started = !accepted.must_pause && children.start(body, on_end);
    if (!has_started) reactor.after(accept_pause, [this] { accept_if_there_is_room(); });
    if (!has_started || children.size() == service.workers) reactor.unwatch(service.listener);
  }

  void accept_if_there_is_room() {
    if (is_readable(service.stop)) {
      reactor.unwatch(service.stop);
      reactor.unwatch(service.listener);
      if (children.size() == 0) reactor.stop();
    } else if (children.size() < service.workers) {
      reactor.watch(service.listener, Interest::read, [this] { accept_one(); });
    }
  }

  const Service& service;
  Reactor reactor{};
  Workers children{reactor};
};

}  // namespace

void serve_fork(const Service& service) {
  Parent parent{service};
  parent.reactor.watch(service.stop, Interest::read, [&] { parent.accept_if_there_is_room(); });
  parent.reactor.next_tick([&] { parent.accept_if_there_is_room(); });
  parent.reactor.run();
}
