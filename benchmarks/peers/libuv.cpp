// The jobs on libuv. Its poll handles are the ones that give readiness, as the others do.
#include <uv.h>

#include "peers/contender.hpp"

namespace {

using bench::Seconds;

// Declare it after its handles, which it closes.
struct Loop {
  Loop() { uv_loop_init(&raw); }
  ~Loop() {
    uv_walk(
        &raw, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
    uv_run(&raw, UV_RUN_DEFAULT);
    uv_loop_close(&raw);
  }
  void run() { uv_run(&raw, UV_RUN_DEFAULT); }

  uv_loop_t raw{};
};

struct Link {
  uv_poll_t handle;
  Chain* chain;
  std::size_t number;
};

Seconds run_chain(Chain& chain, uv_poll_cb on_readable) {
  std::vector<Link> links(chain.size());
  Loop loop;
  for (std::size_t i = 0; i < links.size(); ++i) {
    links[i] = {{}, &chain, i};
    uv_poll_init(&loop.raw, &links[i].handle, chain.fd(i));
    uv_poll_start(&links[i].handle, UV_READABLE, on_readable);
  }
  uv_run(&loop.raw, UV_RUN_NOWAIT);  // It tells the kernel only now.
  return chain.time([&] { loop.run(); });
}

Seconds chain(Chain& chain) {
  return run_chain(chain, [](uv_poll_t* handle, int, int) {
    const Link& link = *reinterpret_cast<Link*>(handle);
    if (link.chain->hop(link.number)) uv_stop(handle->loop);
  });
}

void read_or_write(uv_poll_t* handle, int, int events) {
  const Link& link = *reinterpret_cast<Link*>(handle);
  if (events == UV_READABLE && !link.chain->take(link.number)) return;
  if (events == UV_WRITABLE && link.chain->pass_on(link.number)) uv_stop(handle->loop);
  uv_poll_start(handle, events == UV_READABLE ? UV_WRITABLE : UV_READABLE, read_or_write);
}

Seconds rearm(Chain& chain) {
  return run_chain(chain, read_or_write);
}

// An idle handle is libuv's way to be called once in each turn.
Seconds defer(int idle_fd, int& calls) {
  uv_poll_t socket{};
  uv_idle_t idle{};
  Loop loop;
  uv_poll_init(&loop.raw, &socket, idle_fd);
  uv_poll_start(&socket, UV_READABLE, [](uv_poll_t*, int, int) {});
  uv_idle_init(&loop.raw, &idle);
  idle.data = &calls;
  uv_idle_start(&idle, [](uv_idle_t* handle) {
    if (++*static_cast<int*>(handle->data) == deferred_calls) uv_stop(handle->loop);
  });
  return bench::time_of([&] { loop.run(); });
}

Seconds timers(int& fired, int timer_count, DelayOf delay_us, bool cancels) {
  const auto on_due = [](uv_timer_t* timer) { ++*static_cast<int*>(timer->data); };
  std::vector<uv_timer_t> all;
  Loop loop;
  return bench::time_of([&] {
    all.resize(timer_count);
    for (int i = 0; i < timer_count; ++i) {
      uv_timer_init(&loop.raw, &all[i]);
      all[i].data = &fired;
      uv_timer_start(&all[i], on_due, (delay_us(i) + 999) / 1000, 0);
    }
    for (int i = 0; cancels && i < timer_count; ++i) uv_timer_stop(&all[i]);
    loop.run();
  });
}

}  // namespace

Contender libuv() {
  return {"libuv", chain, rearm, defer, timers};
}
