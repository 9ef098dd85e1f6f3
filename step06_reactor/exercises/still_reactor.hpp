// For checks: a reactor on real descriptors and a still clock, which stops where it would sleep.
#pragma once

#include <set>

#include "exercise/check.hpp"
#include "exercise/still_clock.hpp"
#include "poll_poller.hpp"
#include "reactor.hpp"

class StillReactor {
 public:
  // Lets the time pass, and takes turns until there is nothing to do at once.
  void settle(Clock::duration time = {}) {
    move_clock(time);
    turns_ = 0;
    would_sleep = false;
    reactor.run();
  }

  std::set<int> watched;
  std::function<void(int)> before_polling = [](int) {};
  bool would_sleep = false;  // Whether the last settle() left a watch or a timer waiting.
  Reactor reactor{std::make_unique<Impatient>(*this)};

 private:
  struct Impatient final : Poller {
    explicit Impatient(StillReactor& its_owner) : owner{its_owner} {}

    void watch(int fd, Interest interest) override {
      owner.watched.insert(fd);
      real.watch(fd, interest);
    }
    void unwatch(int fd) override {
      owner.watched.erase(fd);
      real.unwatch(fd);
    }
    std::vector<Event> wait(int timeout_ms) override {
      expect(++owner.turns_ < 3000,
             "It is spinning: the reactor took 3,000 turns without a sleep. Something that it\n"
             "watches is always ready, or a tick keeps queuing itself.");
      move_clock(std::chrono::nanoseconds{1});
      for (const int fd : owner.watched) owner.before_polling(fd);
      std::vector<Event> ready = real.wait(0);
      owner.would_sleep = ready.empty() && timeout_ms != 0;
      if (owner.would_sleep) owner.reactor.stop();
      return ready;
    }

    StillReactor& owner;
    PollPoller real;
  };

  int turns_ = 0;
};
