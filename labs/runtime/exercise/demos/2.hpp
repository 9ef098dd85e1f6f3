// Three sleeps at once, two tasks that keep waking each other, and a million awaits that need no
// wait.
#pragma once

#include <unistd.h>

#include <array>

#include "say.hpp"

namespace unblock_demo {

inline Task<int> ask(Context context, const char* agency, int milliseconds) {
  co_await sleep_for(context, milliseconds * 1ms);
  say(agency, " answers");
  co_return milliseconds;
}

inline Task<> ask_three(Context context) {
  Task<int> aurora = ask(context, "aurora", 300);
  Task<int> beacon = ask(context, "beacon", 100);
  Task<int> comet = ask(context, "comet", 200);
  for (Task<int>* task : {&aurora, &beacon, &comet}) task->start();
  int sum = co_await aurora;
  sum += co_await beacon;
  sum += co_await comet;
  say("one after another, that would have taken ", sum, " ms");
}

inline Task<> play(Context context, Condition& own, Condition& other) {
  for (int i = 0; i < 5000; ++i) {
    other.notify_one();
    co_await own.wait(context);
  }
  other.notify_one();
}

inline Task<> play_a_match(Context context) {
  Condition ping;
  Condition pong;
  Task<> ann = play(context, ping, pong);
  Task<> bob = play(context, pong, ping);
  ann.start();
  co_await bob;
}

// The loop has idle descriptors to watch, as a server's has, and a tick that counts its turns.
inline void time_a_match() {
  const net::Pipe silent;
  std::array<net::Descriptor, 200> idle;
  Reactor reactor;
  for (net::Descriptor& each : idle) {
    each = net::Descriptor{::dup(silent.reader.get())};
    reactor.watch(each.get(), Interest::read, [] {});
  }
  int turns = 0;
  Callback count = [&] {
    ++turns;
    reactor.future_tick(count);
  };
  reactor.future_tick(count);
  const auto start = Clock::now();
  run_task(reactor, play_a_match(Context{reactor}));
  say("10,000 wake-ups took ", turns, " turns and ", (Clock::now() - start) / 1ms, " ms");
}

inline Task<int> one() {
  co_return 1;
}

inline Task<> await_a_million() {
  int count = 0;
  while (count < 1'000'000) count += co_await one();
  say(count, " awaits, and the stack has not overflowed");
}

}  // namespace unblock_demo

int main() {
  Reactor reactor;
  run_task(reactor, unblock_demo::ask_three(Context{reactor}));
  unblock_demo::time_a_match();
  run_task(reactor, unblock_demo::await_a_million());
}
