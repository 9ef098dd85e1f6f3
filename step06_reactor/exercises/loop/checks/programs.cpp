// A program is a list of operations, each of which is done before run(), or by a callback.
#include "checks/programs.hpp"

#include <array>
#include <random>
#include <utility>
#include <vector>

#include "checks/scene.hpp"
#include "exercise/check.hpp"
#include "exercise/leaks.hpp"
#include "exercise/shrink.hpp"

using namespace std::chrono_literals;

namespace unblock_checks {
namespace {

// In the order in which the stages bring them in.
enum class Verb {
  future_tick,
  next_tick,
  watch,
  reopen,
  unwatch,
  become_ready,
  after,
  work,
  every,
  cancel,
  signal,
  stop,
  throw_trouble
};

Verb last_verb_of(int stage) {
  if (stage >= 6) return Verb::throw_trouble;
  if (stage >= 4) return Verb::cancel;
  return std::array{Verb::next_tick, Verb::become_ready, Verb::work}.at(stage - 1);
}

bool changes_a_watch(Verb verb) {
  return verb >= Verb::watch && verb <= Verb::unwatch;
}

struct Operation {
  int number;
  int owner;  // The operation whose callback does this one, when it first runs; or -1.
  Verb verb;
  int fd;
  int choice;  // Of an interest, or of events.
  Clock::duration time;
  int target;  // The operation whose timer it cancels.
};

struct Program {
  int stage;
  std::vector<Operation> operations = {};
};

Program random_program(int stage, unsigned seed) {
  // Its numbers, unlike a distribution's, are the same everywhere.
  std::mt19937 random{seed * 10 + stage};
  const auto below = [&](std::size_t limit) { return static_cast<int>(random() % limit); };
  Program program{stage};
  std::vector<Operation>& all = program.operations;
  std::vector<int> owners;
  std::vector<int> timers{-1};
  for (int number = 0; number < 30; ++number) {
    const bool is_setting_up = number < 8;
    // Bugs hide where one callback does several things to one descriptor.
    const bool follows_on = number > 8 && below(2) == 0;
    const int owner = is_setting_up ? -1
                      : follows_on  ? all.back().owner
                                    : owners[below(owners.size())];
    const int fd = follows_on ? all.back().fd : 5 + (is_setting_up ? number : below(3)) % 3;
    auto verb = static_cast<Verb>(below(static_cast<std::size_t>(last_verb_of(stage)) + 1));
    if (is_setting_up && verb > Verb::every) verb = Verb::after;
    if (number < (seed % 4 == 0 ? 1 : 3)) verb = stage > 1 ? Verb::watch : Verb::future_tick;
    const bool may_watch = stage >= 5 || owner < 0 || all[owner].verb == Verb::future_tick;
    if (changes_a_watch(verb) && !may_watch) verb = Verb::future_tick;
    all.push_back(
        {number, owner, verb, fd, below(3), below(5) * 800us, timers[below(timers.size())]});
    const bool is_timer = verb == Verb::after || verb == Verb::every;
    if (is_timer) timers.push_back(number);
    if (is_timer || verb <= Verb::reopen) owners.push_back(number);
  }
  return program;
}

class Performance {
 public:
  Performance(const Program& program, bool tells)
      : program_{program}, stage_{program.stage}, s_{tells} {}

  void give() {
    if (stage_ >= 6) s_.referee().make_new_timers_wait();
    for (const int fd : {5, 6, 7}) s_.kernel().set(fd, POLLIN | POLLOUT);
    if (stage_ == 2 || stage_ == 4) {
      // Stage 2 has no timers, and stage 4 must see each turn, to know what it may cancel.
      s_.watch(9, Interest::read, "ending", [this] { end(); });
      s_.kernel().set(9, POLLIN, 8ms);
    } else if (stage_ > 1) {
      s_.after(8ms, "ending", [this] { end(); });
    }
    perform_all_of(-1);
    s_.run_to_the_end();
  }

 private:
  void end() {
    is_over_ = true;
    s_.drain(9);
    s_.future_tick("tidy", [this] { tidy(); });
  }

  void tidy() {
    for (const auto& [number, timer] : timers_) {
      if (stage_ < 4 || timer->fate != Fate::waiting) continue;
      if (!may_cancel(*timer)) return end();
      s_.cancel(*timer);
    }
    for (const Job& job : s_.referee().jobs()) {
      if (job.kind == Kind::watch && job.fate == Fate::waiting) s_.unwatch(job.fd);
    }
  }

  // Stage 4 cancels no timer in the turn in which it is due.
  bool may_cancel(const Job& timer) {
    const Job* const caller = s_.referee().calling();
    if (stage_ > 4 || caller == nullptr) return true;
    if (timer.last_run_in == s_.referee().turns()) return false;
    return caller->kind == Kind::future_tick || timer.fate != Fate::waiting ||
           timer.earliest > s_.kernel().now();
  }

  void cancel(int target) {
    if (!timers_.contains(target)) return s_.cancel_nothing();
    if (may_cancel(*timers_[target])) s_.cancel(*timers_[target]);
  }

  void perform_all_of(int owner) {
    if (is_over_ || !performed_.insert(owner).second) return;
    for (const Operation& each : program_.operations) {
      if (each.owner != owner) continue;
      const Job* const job = perform(each);
      if (job == nullptr || stage_ < 7 || each.number % 4 != 0) continue;
      s_.on_release(*job,
                    [this, each] { each.choice == 0 ? s_.unwatch(each.fd) : cancel(each.target); });
    }
  }

  // Returns the callback that it adds, if any.
  const Job* perform(const Operation& op) {
    const std::string name = "#" + std::to_string(op.number);
    const Callback action = [this, op] {
      if (changes_a_watch(op.verb)) s_.drain(op.fd);
      perform_all_of(op.number);
    };
    switch (op.verb) {
      case Verb::future_tick:
        return &s_.future_tick(name, action);
      case Verb::next_tick:
        return &s_.next_tick(name, action);
      case Verb::after:
        return timers_[op.number] = &s_.after(op.time - (op.choice == 0 ? 2ms : 0ms), name, action);
      case Verb::every:
        return timers_[op.number] = &s_.every(op.time + 2ms, name, action);
      case Verb::reopen:
        s_.reopen(op.fd);
        [[fallthrough]];
      case Verb::watch:
        return &s_.watch(op.fd, static_cast<Interest>(op.choice), name, action);
      case Verb::unwatch:
        s_.unwatch(op.fd);
        break;
      case Verb::cancel:
        cancel(op.target);
        break;
      case Verb::become_ready: {
        const int third = stage_ >= 6 ? POLLHUP : POLLIN | POLLOUT;
        s_.becomes(op.fd, std::array<int, 3>{POLLIN, POLLOUT, third}.at(op.choice), op.time);
        break;
      }
      case Verb::work:
        s_.work(op.time);
        break;
      case Verb::signal:
        s_.kernel().signal(op.time);
        break;
      case Verb::stop:
        s_.stop();
        break;
      case Verb::throw_trouble:
        s_.throw_trouble(op.choice == 0);
    }
    return nullptr;
  }

  const Program& program_;
  int stage_;
  std::set<int> performed_;
  std::map<int, Job*> timers_;
  bool is_over_ = false;
  Scene s_;
};

check::Verdict try_out(const Program& program) {
  return check::run_trial([&] {
    Performance{program, true}.give();
    check::pass();
  });
}

Program shrink(const Program& program) {
  Program shorter = program;
  shorter.operations = check::shrink(program.operations, [&](const std::vector<Operation>& rest) {
    shorter.operations = rest;
    return !try_out(shorter).passed;
  });
  return shorter;
}

}  // namespace

void try_random_programs(int stage, unsigned count) {
  check::allow(120s);
  check::overlook_leaks();
  const check::Verdict all = check::run_trial([=] {
    for (unsigned seed = 1; seed <= count; ++seed) {
      check::tell(std::to_string(seed));
      Performance{random_program(stage, seed), false}.give();
    }
  });
  if (all.passed) return;
  const unsigned seed = std::stoul(all.story.substr(all.story.rfind(' ')));
  const Program program = shrink(random_program(stage, seed));
  const check::Verdict verdict = try_out(program);
  check::fail("The program with seed " + std::to_string(seed) + " fails. Cut down to " +
              std::to_string(program.operations.size()) +
              " of its 30 operations, it goes like this:\n\n" +
              (verdict.passed ? all.account : verdict.account));
}

}  // namespace unblock_checks
