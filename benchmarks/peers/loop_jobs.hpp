// The jobs on any loop that has step 6's interface. It goes below one, yours or ours, and calls it
// directly, so that no adapter's time is counted.
#pragma once

#include "peers/contender.hpp"

namespace bench {

template <class Loop>
Seconds run_chain(Loop& loop, Chain& chain) {
  const auto on_readable = [&](std::size_t link) {
    if (chain.hop(link)) loop.stop();
  };
  for (std::size_t link = 0; link < chain.size(); ++link) {
    // A std::function holds two words without allocating.
    loop.watch(chain.fd(link), Interest::read, [&on_readable, link] { on_readable(link); });
  }
  return chain.time([&] { loop.run(); });
}

template <class Loop>
Seconds chain_job(Chain& chain) {
  Loop loop;
  return run_chain(loop, chain);
}

template <class Loop>
Seconds timers_job(int& fired, int timer_count, DelayOf delay_us, bool cancels) {
  Loop loop;
  return time_of([&] {
    std::vector<decltype(loop.after(Clock::duration{}, std::function<void()>{}))> to_cancel;
    to_cancel.reserve(cancels ? timer_count : 0);
    for (int i = 0; i < timer_count; ++i) {
      const auto timer = loop.after(std::chrono::microseconds{delay_us(i)}, [&] { ++fired; });
      if (cancels) to_cancel.push_back(timer);
    }
    for (const auto& timer : to_cancel) loop.cancel(timer);
    loop.run();
  });
}

}  // namespace bench
