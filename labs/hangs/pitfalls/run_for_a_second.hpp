// Runs a program that may hang. If it has not ended in a second, this shows its tasks, and gives
// up.
#pragma once

#include <cstdlib>
#include <iostream>
#include <unblock/runtime.hpp>

using namespace std::chrono_literals;
using namespace unblock;

inline void run_for_a_second(Task<> (&program)(Context)) {
  Reactor reactor;
  reactor.after(1s, [] {
    std::cout << "Still running after a second:\n" << task_tree() << std::flush;
    std::_Exit(1);  // Not exit(), which might wait for a thread that is stuck.
  });
  run_task(reactor, program(Context{reactor}));
}
