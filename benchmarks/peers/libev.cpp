// The jobs on libev. Its watchers are the caller's own memory.
#include <ev.h>

#include <memory>

#include "peers/contender.hpp"

namespace {

using bench::Seconds;

auto make_loop() {
  return std::unique_ptr<struct ev_loop, void (*)(struct ev_loop*)>{ev_loop_new(EVBACKEND_EPOLL),
                                                                    ev_loop_destroy};
}

struct Link {
  ev_io watcher;
  Chain* chain;
  std::size_t number;
};

Seconds run_chain(Chain& chain, void (*on_readable)(struct ev_loop*, ev_io*, int)) {
  std::vector<Link> links(chain.size());
  const auto loop = make_loop();
  for (std::size_t i = 0; i < links.size(); ++i) {
    links[i] = {{}, &chain, i};
    ev_io_init(&links[i].watcher, on_readable, chain.fd(i), EV_READ);
    ev_io_start(loop.get(), &links[i].watcher);
  }
  ev_run(loop.get(), EVRUN_NOWAIT);  // It tells the kernel only now.
  return chain.time([&] { ev_run(loop.get(), 0); });
}

Seconds chain(Chain& chain) {
  return run_chain(chain, [](struct ev_loop* loop, ev_io* watcher, int) {
    const Link& link = *reinterpret_cast<Link*>(watcher);
    if (link.chain->hop(link.number)) ev_break(loop, EVBREAK_ALL);
  });
}

// ev_io_modify, unlike ev_io_set, tells it that the descriptor is still the same.
Seconds rearm(Chain& chain) {
  return run_chain(chain, [](struct ev_loop* loop, ev_io* watcher, int events) {
    const Link& link = *reinterpret_cast<Link*>(watcher);
    if (events == EV_READ && !link.chain->take(link.number)) return;
    if (events == EV_WRITE && link.chain->pass_on(link.number)) ev_break(loop, EVBREAK_ALL);
    ev_io_stop(loop, watcher);
    ev_io_modify(watcher, events == EV_READ ? EV_WRITE : EV_READ);
    ev_io_start(loop, watcher);
  });
}

// An idle watcher is libev's way to be called once in each turn.
Seconds defer(int idle_fd, int& calls) {
  const auto on_idle = [](struct ev_loop* loop, ev_idle* idle, int) {
    if (++*static_cast<int*>(idle->data) == deferred_calls) ev_break(loop, EVBREAK_ALL);
  };
  ev_io socket{};
  ev_idle idle{};
  const auto loop = make_loop();
  ev_io_init(
      &socket, [](struct ev_loop*, ev_io*, int) {}, idle_fd, EV_READ);
  ev_io_start(loop.get(), &socket);
  ev_idle_init(&idle, on_idle);
  idle.data = &calls;
  ev_idle_start(loop.get(), &idle);
  return bench::time_of([&] { ev_run(loop.get(), 0); });
}

Seconds timers(int& fired, int timer_count, DelayOf delay_us, bool cancels) {
  const auto on_due = [](struct ev_loop*, ev_timer* timer, int) {
    ++*static_cast<int*>(timer->data);
  };
  const auto loop = make_loop();
  return bench::time_of([&] {
    std::vector<ev_timer> all(timer_count);
    for (int i = 0; i < timer_count; ++i) {
      ev_timer_init(&all[i], on_due, delay_us(i) / 1e6, 0);
      all[i].data = &fired;
      ev_timer_start(loop.get(), &all[i]);
    }
    for (int i = 0; cancels && i < timer_count; ++i) ev_timer_stop(loop.get(), &all[i]);
    ev_run(loop.get(), 0);
  });
}

}  // namespace

Contender libev() {
  return {"libev", chain, rearm, defer, timers};
}
