// The jobs on step 6's reactor, and the echo on our runtime.
#include "shared/tasks.hpp"
// These come after it.
#include "peers/loop_jobs.hpp"
#include "peers/task_echo.hpp"
#include "pollers/pollers.hpp"

using bench::Seconds;

Seconds chain_on_reactor(const std::string& poller, Chain& chain) {
  Reactor reactor{make_poller(poller)};
  return bench::run_chain(reactor, chain);
}

Seconds echo_on_runtime(bench::Echo& echo) {
  Reactor reactor{best_poller()};
  return bench::run_echo(reactor, echo);
}

namespace {

void keep_deferring(Reactor& reactor, int& calls) {
  reactor.future_tick(
      [&] { ++calls < deferred_calls ? keep_deferring(reactor, calls) : reactor.stop(); });
}

struct Rearming {
  void read(std::size_t link) {
    reactor.watch(chain.fd(link), Interest::read, [this, link] {
      if (chain.take(link)) write(link);
    });
  }
  void write(std::size_t link) {
    reactor.watch(chain.fd(link), Interest::write, [this, link] {
      if (chain.pass_on(link)) reactor.stop();
      read(link);
    });
  }

  Reactor reactor;
  Chain& chain;
};

template <bool on_epoll>
struct Jobs {
  static constexpr const char* poller = on_epoll ? "epoll" : "poll";

  static Seconds chain(Chain& chain) { return chain_on_reactor(poller, chain); }

  static Seconds rearm(Chain& chain) {
    Rearming links{Reactor{make_poller(poller)}, chain};
    for (std::size_t link = 0; link < chain.size(); ++link) links.read(link);
    return chain.time([&] { links.reactor.run(); });
  }

  static Seconds defer(int idle_fd, int& calls) {
    Reactor reactor{make_poller(poller)};
    reactor.watch(idle_fd, Interest::read, [] {});
    keep_deferring(reactor, calls);
    return bench::time_of([&] { reactor.run(); });
  }

  struct Loop : Reactor {
    Loop() : Reactor{make_poller(poller)} {}
  };

  static Contender named(const char* name) {
    return {name, chain, rearm, defer, bench::timers_job<Loop>};
  }
};

}  // namespace

Contender reactor_on_epoll() {
  return Jobs<true>::named("reactor");
}

Contender reactor_on_poll() {
  return Jobs<false>::named("reactor_poll");
}
