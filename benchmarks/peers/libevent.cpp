// The jobs on libevent, with a base that takes no locks.
#include <event2/event.h>

#include <map>
#include <memory>

#include "peers/contender.hpp"

namespace {

using bench::Seconds;

struct Free {
  void operator()(event_base* base) const { event_base_free(base); }
  void operator()(event* each) const { event_free(each); }
};
using Event = std::unique_ptr<event, Free>;

std::unique_ptr<event_base, Free> make_base() {
  // libev exports imitations of these functions, and the linker takes whichever comes first.
  bench::require(std::string{event_get_version()} == LIBEVENT_VERSION, "this is not libevent");
  const std::unique_ptr<event_config, void (*)(event_config*)> config{event_config_new(),
                                                                      event_config_free};
  // The change list makes one system call of deleting one event and adding another.
  event_config_set_flag(config.get(),
                        EVENT_BASE_FLAG_NOLOCK | EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST);
  return std::unique_ptr<event_base, Free>{event_base_new_with_config(config.get())};
}

Seconds chain(Chain& chain) {
  struct Link {
    event_base* base;
    Chain* chain;
    std::size_t number;
    Event event;
  };
  const auto on_readable = [](int, short, void* data) {
    const Link& link = *static_cast<Link*>(data);
    if (link.chain->hop(link.number)) event_base_loopbreak(link.base);
  };
  const auto base = make_base();
  std::vector<Link> links(chain.size());
  for (std::size_t i = 0; i < links.size(); ++i) {
    Event event{event_new(base.get(), chain.fd(i), EV_READ | EV_PERSIST, on_readable, &links[i])};
    event_add(event.get(), nullptr);
    links[i] = {base.get(), &chain, i, std::move(event)};
  }
  event_base_loop(base.get(), EVLOOP_NONBLOCK);  // It tells the kernel only now.
  return chain.time([&] { event_base_dispatch(base.get()); });
}

Seconds rearm(Chain& chain) {
  struct Link {
    Chain* chain;
    std::size_t number;
    Event readable;
    Event writable;
  };
  const auto on_ready = [](int, short events, void* data) {
    const Link& link = *static_cast<Link*>(data);
    const bool reads = events == EV_READ;
    if (!reads && link.chain->pass_on(link.number)) {
      event_base_loopbreak(event_get_base(link.readable.get()));
    }
    event_add((reads && link.chain->take(link.number) ? link.writable : link.readable).get(),
              nullptr);
  };
  const auto base = make_base();
  std::vector<Link> links(chain.size());
  for (std::size_t i = 0; i < links.size(); ++i) {
    const auto make = [&](short events) {
      return Event{event_new(base.get(), chain.fd(i), events, on_ready, &links[i])};
    };
    links[i] = {&chain, i, make(EV_READ), make(EV_WRITE)};
    event_add(links[i].readable.get(), nullptr);
  }
  event_base_loop(base.get(), EVLOOP_NONBLOCK);
  return chain.time([&] { event_base_dispatch(base.get()); });
}

// With a timeout of zero. event_active() would run again within the turn, as next_tick does.
Seconds defer(int idle_fd, int& calls) {
  static constexpr timeval at_once{0, 0};
  struct State {
    int& calls;
    Event timer;
  };
  const auto on_due = [](int, short, void* data) {
    State& state = *static_cast<State*>(data);
    if (++state.calls < deferred_calls) return void(event_add(state.timer.get(), &at_once));
    event_base_loopbreak(event_get_base(state.timer.get()));
  };
  const auto base = make_base();
  const Event socket{event_new(
      base.get(), idle_fd, EV_READ, [](int, short, void*) {}, nullptr)};
  event_add(socket.get(), nullptr);
  State state{calls, {}};
  state.timer.reset(evtimer_new(base.get(), on_due, &state));
  event_add(state.timer.get(), &at_once);
  return bench::time_of([&] { event_base_dispatch(base.get()); });
}

Seconds timers(int& fired, int timer_count, DelayOf delay_us, bool cancels) {
  const auto on_due = [](int, short, void* data) { ++*static_cast<int*>(data); };
  const auto base = make_base();
  // For many timers with a few delays, it advises a queue for each delay.
  std::map<int, const timeval*> queues;
  for (int i = 0; i < 100; ++i) queues[delay_us(i)] = nullptr;
  if (queues.size() > 10) queues.clear();
  std::vector<Event> all;
  return bench::time_of([&] {
    for (auto& [us, queue] : queues) {
      const timeval delay{us / 1'000'000, us % 1'000'000};
      queue = event_base_init_common_timeout(base.get(), &delay);
    }
    all.resize(timer_count);
    for (int i = 0; i < timer_count; ++i) {
      const timeval delay{delay_us(i) / 1'000'000, delay_us(i) % 1'000'000};
      all[i].reset(evtimer_new(base.get(), on_due, &fired));
      evtimer_add(all[i].get(), queues.empty() ? &delay : queues.at(delay_us(i)));
    }
    for (int i = 0; cancels && i < timer_count; ++i) evtimer_del(all[i].get());
    event_base_dispatch(base.get());
  });
}

}  // namespace

Contender libevent() {
  return {"libevent", chain, rearm, defer, timers};
}
