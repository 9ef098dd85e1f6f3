// What the checks of stages 1 to 7 are played out on, and how they tell their stories.
#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

#include "exercise/check.hpp"
#include "kernel/words.hpp"
#include "proxy.hpp"
#include "spy.hpp"

namespace unblock_checks {

using namespace std::chrono_literals;

// Adds a line to the story, and remembers it.
void note(const std::string& line);
int times_noted(const std::string& line);

// A local or a capture. It notes "NAME is destroyed".
class Belonging {
 public:
  explicit Belonging(std::string name) : name_{std::move(name)} {}
  Belonging(const Belonging&) = delete;
  ~Belonging();

 private:
  std::string name_;
};
bool is_destroyed(const std::string& name);

// An error of the check's own, which the runtime has only to pass on.
struct Trouble : std::exception {
  explicit Trouble(const char* text) : words{text} {}
  const char* what() const noexcept override { return words; }
  const char* words;
};
// This one is thrown as an int, which is no std::exception.
constexpr const char* odd_trouble = "42";
constexpr const char* throws_odd_trouble = "throws the int 42";
// Notes "WHO throws ...", and does.
[[noreturn]] void raise(const std::string& who, const char* trouble);

// How something has ended, in the words of the story: "returns", "gives \"news\"", "throws Stopped"
// and so on.
std::string outcome_of(const std::function<std::optional<Item>()>& call);
// Fails, unless it has ended so, whatever its error says. `advice` is a sentence or two on what to
// look at.
void expect_outcome(const std::string& what, const std::string& outcome, const std::string& wanted,
                    const std::string& advice);
constexpr const char* still_waits = "still waits";
constexpr const char* returns = "returns";
constexpr const char* throws_stopped = "throws Stopped";
constexpr const char* throws_timeout = "throws a net::Error of the kind timeout";

// A task with a name, which has been started, and awaits one thing.
class Run {
 public:
  Run(std::string name, std::string what, Task<> awaited);
  Run(std::string name, std::string what, Task<Item> awaited);
  Run(const Run&) = delete;

  const std::string& outcome() const { return outcome_; }
  bool has_ended() const { return outcome_ != still_waits; }
  void expect(const std::string& wanted, const std::string& advice = "") const;
  void destroy();

  std::optional<Item> item;  // That it was given.

 private:
  template <class T>
  Task<> look_after(Task<T> awaited);
  void begin(Task<> task);

  std::string name_;
  std::string what_;
  std::string outcome_ = still_waits;
  std::optional<Task<>> task_;
};

// A pretend kernel, and a loop. It is made first, so that all the rest has gone when it goes: it
// then fails the check if a frame, a timer, a watch or a descriptor is left.
class Scene {
 public:
  explicit Scene(Narration narration = Narration::calls);
  Scene(const Scene&) = delete;
  ~Scene();

  Context context() { return Context{reactor}; }
  void pass(Clock::duration time) { spy.run_for(time); }
  void settle() { pass(10ms); }  // Long enough for several tasks to wake each other.
  // The loop should have nothing to do for a while.
  void expect_rest(const std::string& advice);
  void expect_no_timer(const std::string& advice) const;
  // In at_every_point: tells `what`, and does it, at this run's point.
  void interrupt(const std::string& what, const Callback& action);

  Kernel kernel;
  Spy& spy;
  Reactor reactor;
};

// Plays the scenario once for each point, until it ends before it has been interrupted.
void at_every_point(void (*scenario)(Scene&));

// Fails if it is called from 256 kB further down the stack than it first was.
void expect_a_shallow_stack(const char* advice);

// How many of the system's descriptors are open.
int real_descriptors();

// Calls `round`, which should leave nothing behind, until that would show.
void expect_no_growth(const std::function<void()>& round, const std::string& rounds,
                      const std::string& advice);

}  // namespace unblock_checks
