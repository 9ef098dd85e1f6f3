// Bugs hide where several things happen to one client in a few turns, so those are made likely.
#include "chat/plan.hpp"

#include <array>
#include <random>

namespace unblock_checks {
namespace {

class Planner {
 public:
  explicit Planner(std::uint32_t seed) : random_{seed} {}

  Plan plan() {
    for (std::size_t count = 2 + below(2); count > 0; --count) connect(When::at_once);
    add(When::settled, Verb::say, 0, line_size());
    for (int i = 0; i < 12; ++i) add_one();
    if (below(2) == 0) add(pick(quick), Verb::stop_the_server, 0, 0);
    return plan_;
  }

 private:
  static constexpr std::size_t most_clients = 6;
  static constexpr std::array quick{When::at_once, When::next_turn, When::soon};

  // The generator's numbers, unlike a distribution's, are the same everywhere.
  std::size_t below(std::size_t limit) { return random_() % limit; }
  template <class Choices>
  typename Choices::value_type pick(const Choices& choices) {
    return choices[below(choices.size())];
  }
  std::size_t line_size() { return below(4) == 0 ? limits_.max_line : 10 + below(20); }

  std::size_t piece_size() { return (7 + below(20)) * limits_.max_line / 32; }

  void add(When when, Verb verb, std::size_t client, std::size_t size) {
    plan_.push_back({when, verb, client, size});
  }

  void connect(When when) {
    if (connected_ == most_clients) return;
    present_.push_back(connected_);
    add(when, Verb::connect, connected_++, below(2) == 0 ? 1 : 0);
  }

  void leave(When when, Verb verb, std::size_t client) {
    add(when, verb, client, below(2));
    std::erase(present_, client);
    if (below(2) == 0) connect(below(2) == 0 ? When::settled : pick(quick));  // With its number.
  }

  When some_time() {
    const std::size_t roll = below(20);
    if (roll < 15) return pick(quick);
    return roll < 18 ? When::settled : roll < 19 ? When::much_later : When::at_last_moment;
  }

  void add_one() {
    const When when = some_time();
    if (present_.size() < 2) return connect(when);
    const std::size_t client = pick(present_);
    const std::size_t roll = below(24);
    if (roll < 6) return add(when, Verb::say, client, line_size());
    if (roll < 8) return add(when, Verb::say, client, 3 * line_size());
    if (roll < 10) return add(when, Verb::say_half, client, line_size());
    if (roll < 12) return add(when, Verb::stall, client, 0);
    if (roll < 13) return add(when, Verb::resume, client, 0);
    if (roll < 15) return leave(when, Verb::close, client);
    if (roll < 16) return leave(when, Verb::reset, client);
    if (roll < 17) return leave(when, Verb::say_too_much, client);
    if (roll < 18) return add(when, Verb::false_alarm, client, 0);
    if (roll < 19) return add(when, Verb::shorten_reads, client, piece_size());
    if (roll < 20) return add(when, Verb::shorten_writes, client, piece_size());
    if (roll < 21) return add(when, Verb::false_alarm_at_listener, 0, 0);
    if (roll < 22) {
      add(when, Verb::run_out_of_descriptors, 0, 0);
      return connect(pick(quick));
    }
    if (roll < 23) {  // Someone comes, and may be gone before the server knows.
      connect(when);
      if (below(2) == 0) leave(When::at_once, Verb::reset, present_.back());
      return;
    }
    add(when, Verb::stall, pick(present_), 0);  // And enough is said to fill its buffer.
    for (int i = 0; i < 4; ++i) add(When::settled, Verb::say, client, limits_.max_unsent * 3 / 8);
  }

  const Limits& limits_ = chat_server.crowd_limits;
  std::mt19937 random_;
  Plan plan_;
  std::size_t connected_ = 0;
  std::vector<std::size_t> present_;
};

}  // namespace

Plan random_plan(std::uint32_t seed) {
  return Planner{seed}.plan();
}

}  // namespace unblock_checks
