// For checks of code that spins: they count its reads, and so need not time it.
#pragma once

#include <string>

#include "exercise/check.hpp"
#include "testing/server.hpp"

inline namespace unblock_helpers {

// How many calls of recv() have found nothing yet. Each also calls expect_a_level_stack().
int empty_reads();

// Fails if it is called from ever further down the stack.
void expect_a_level_stack();

// A script for a slow agency: it sends the reply once 200 more reads have found nothing.
rig::Server::Script keeps_it_waiting(const std::string& reply);

// Says that other work has had a turn. After the first call, the check fails if a thousand reads
// find nothing before the next.
void note_a_turn();

// Runs the loop, whose agencies are silent, beside other work. Passes when that has had its turns.
template <class AnyLoop>
void pass_if_others_get_turns(AnyLoop& loop) {
  int turns = 0;
  std::function<void()> other = [&] {
    note_a_turn();
    if (++turns == 100) check::pass();
    loop.add(other);
  };
  other();
  loop.run();
}

}  // namespace unblock_helpers
