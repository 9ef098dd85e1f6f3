// The jobs on step 6's reactor.
#include "reactor.hpp"

#include "peers/contender.hpp"
#include "pollers/pollers.hpp"

using bench::Seconds;
using std::chrono::milliseconds;

Seconds chain_on_reactor(const std::string& poller, Chain& chain) {
  Reactor reactor{make_poller(poller)};
  for (std::size_t link = 0; link < chain.size(); ++link) {
    reactor.watch(chain.fd(link), Interest::read, [&, link] {
      if (chain.hop(link)) reactor.stop();
    });
  }
  return chain.time([&] { reactor.run(); });
}

namespace {

void keep_deferring(Reactor& reactor, int& calls) {
  reactor.future_tick(
      [&] { ++calls < deferred_calls ? keep_deferring(reactor, calls) : reactor.stop(); });
}

template <bool on_epoll>
struct Jobs {
  static constexpr const char* poller = on_epoll ? "epoll" : "poll";

  static Seconds chain(Chain& chain) { return chain_on_reactor(poller, chain); }

  static Seconds defer(int idle_fd, int& calls) {
    Reactor reactor{make_poller(poller)};
    reactor.watch(idle_fd, Interest::read, [] {});
    keep_deferring(reactor, calls);
    return bench::time_of([&] { reactor.run(); });
  }

  static Seconds timers_fire(int& fired) {
    Reactor reactor{make_poller(poller)};
    return bench::time_of([&] {
      for (int i = 0; i < timer_count; ++i) {
        reactor.after(milliseconds{short_delay_ms(i)}, [&] { ++fired; });
      }
      reactor.run();
    });
  }

  static Seconds timers_cancel(int& fired) {
    Reactor reactor{make_poller(poller)};
    return bench::time_of([&] {
      std::vector<TimerId> timers(timer_count);
      for (int i = 0; i < timer_count; ++i) {
        timers[i] = reactor.after(milliseconds{long_delay_ms(i)}, [&] { ++fired; });
      }
      for (const TimerId timer : timers) reactor.cancel(timer);
      reactor.run();
    });
  }

  static Contender named(const char* name) {
    return {name, chain, defer, timers_fire, timers_cancel};
  }
};

}  // namespace

Contender reactor_on_epoll() {
  return Jobs<true>::named("reactor");
}

Contender reactor_on_poll() {
  return Jobs<false>::named("reactor_poll");
}
