// If they can, many seeds share a process. One that fails is tried again by itself, with a story.
#include "chat/simulate.hpp"

#ifndef __clang__
#include <sanitizer/common_interface_defs.h>
#endif

#include <algorithm>
#include <array>

#include "exercise/shrink.hpp"
#include "exercise/trial.hpp"

using namespace std::chrono_literals;

namespace unblock_checks {

static check::Verdict try_plan(const Plan& plan, bool looks_for_leaks) {
  check::allow(60s);
  return check::run_trial([&] {
    simulate(plan);
    if (!looks_for_leaks) check::pass();
  });
}

static check::Verdict try_seeds(std::uint32_t first, std::uint32_t last) {
  check::allow(600s);
  return check::run_trial([=] {
    for (std::uint32_t seed = first; seed <= last; ++seed) {
      check::allow(4s);
      check::tell("seed " + std::to_string(seed));
      simulate(random_plan(seed), Narration::none);
    }
  });
}

// A sanitizer's report begins by reading the program's symbols. With g++ that happens inside the
// process, so it can be done once, here, for all the tries that are forked from it.
static void learn_the_symbols() {
#ifndef __clang__
  std::array<char, 100> unused{};
  __sanitizer_symbolize_pc(__builtin_return_address(0), "%f", unused.data(), unused.size());
#endif
}

// Returns if that seed does not fail by itself.
static void fail_with_story_of(std::uint32_t seed) {
  learn_the_symbols();
  const Plan whole = random_plan(seed);
  check::Verdict verdict = try_plan(whole, false);
  const bool looks_for_leaks = verdict.passed;
  if (looks_for_leaks) verdict = try_plan(whole, true);
  if (verdict.passed) return;
  const Plan shortest = check::shrink(whole, [&](const Plan& plan) {
    const check::Verdict tried = try_plan(plan, looks_for_leaks);
    if (!tried.passed) verdict = tried;
    return !tried.passed;
  });
  check::fail("The crowd with seed " + std::to_string(seed) + " breaks it. Shrunk to " +
              std::to_string(shortest.size()) + " of its " + std::to_string(whole.size()) +
              " events, it goes like this:\n\n" + verdict.account + "\n\nTo repeat it:  SEEDS=" +
              std::to_string(seed) + " ./workshop check " + chat_server.last_stage);
}

// A leak is found only when a process ends, so then the seed has to be searched for.
[[noreturn]] static void find_the_seed(std::uint32_t first, std::uint32_t last,
                                       const check::Verdict& failure) {
  last = std::stoul(failure.story.substr(failure.story.rfind(' ')));
  fail_with_story_of(last);
  const std::uint32_t middle = first + (last - first) / 2;
  for (const auto& [from, to] : {std::pair{first, middle}, {middle + 1, last}}) {
    if (first == last) break;
    if (const auto half = try_seeds(from, to); !half.passed) find_the_seed(from, to, half);
  }
  const std::string seeds = std::to_string(first) + '-' + std::to_string(last);
  check::fail(failure.account + "\n\nThe seeds " + seeds +
              " fail one after another, but the last does not fail alone. Something is kept\n"
              "from one call of serve_chat to the next: look at your global and static variables."
              "\n\nTo repeat it:  SEEDS=" +
              seeds + " ./workshop check " + chat_server.last_stage);
}

void simulate_seeds(std::uint32_t first, std::uint32_t last) {
  if (first == last) return fail_with_story_of(first);
  // Most faults show in the first few, and a small batch is quick to search.
  for (std::uint32_t from = first, to = 0; from <= last; from = to + 1) {
    const std::uint32_t more =
        chat_server.can_run_again ? std::min(3 * (from - first) + 15, 999U) : 0;
    to = std::min(from + more, last);
    if (const auto verdict = try_seeds(from, to); !verdict.passed) find_the_seed(from, to, verdict);
  }
}

}  // namespace unblock_checks
