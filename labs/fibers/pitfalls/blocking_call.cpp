// Wrong on purpose: in a fiber, a call that really blocks looks just like one that yields.
#include <deque>
#include <iostream>
#include <string>
#include <thread>

#include "fibers/fiber.hpp"

using namespace std::chrono_literals;

static void run_three(const char* title, const Callback& nap) {
  Reactor reactor;
  const Clock::time_point start = Clock::now();
  std::string order;
  std::deque<Fiber> fibers;
  for (int i = 0; i < 3; ++i) {
    fibers.emplace_back(reactor, [&] {
      order += "start ";
      nap();
      order += "end ";
    });
  }
  reactor.run();
  std::cout << title << ": " << order << "in " << (Clock::now() - start) / 1ms << " ms\n";
}

int main() {
  run_three("this_fiber", [] { this_fiber::sleep_for(100ms); });
  run_three("this_thread", [] { std::this_thread::sleep_for(100ms); });
}
