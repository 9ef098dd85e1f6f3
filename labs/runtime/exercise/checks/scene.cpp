// There is one scene at a time, and the notes are its own.
#include "scene.hpp"

#include <fcntl.h>

#include <cstdint>
#include <map>
#include <utility>

#include "net/error.hpp"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is the sanitizer's.
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();

namespace unblock_checks {
namespace {

Scene* current_scene = nullptr;
std::map<std::string, int> notes;
bool has_played = false;
int chosen_point = 0;
bool was_point_reached = false;

std::string saying(const std::exception& error) {
  return std::string{", which says: "} + error.what();
}

std::string as_thrown(const std::exception_ptr& error) {
  if (is_stopped(error)) return throws_stopped;
  try {
    std::rethrow_exception(error);
  } catch (const Trouble& trouble) {
    return "throws " + excerpt(trouble.words);
  } catch (const net::Error& failure) {
    return "throws a net::Error of the kind " + std::string{name_of(failure.kind())} +
           saying(failure);
  } catch (const std::logic_error& other) {
    return "throws a std::logic_error" + saying(other);
  } catch (const std::runtime_error& other) {
    return "throws a std::runtime_error" + saying(other);
  } catch (const std::exception& other) {
    return "throws a std::exception" + saying(other);
  } catch (const int number) {
    return "throws the int " + std::to_string(number);
  } catch (...) {
    return "throws something that is no std::exception";
  }
}

std::string as_given(const std::optional<Item>& item) {
  if (!item) return returns;
  return item->descriptor.is_open() ? "gives a descriptor" : "gives " + excerpt(item->text);
}

// Returns whether the scenario went on as far as that point.
bool play(void (*scenario)(Scene&), int point) {
  chosen_point = point;
  was_point_reached = false;
  Scene scene;
  scenario(scene);
  return was_point_reached;
}

}  // namespace

void note(const std::string& line) {
  ++notes[line];
  if (current_scene == nullptr) return check::tell(line);
  current_scene->kernel.tell(line);
}

int times_noted(const std::string& line) {
  return notes[line];
}

Belonging::~Belonging() {
  note(name_ + " is destroyed");
}

bool is_destroyed(const std::string& name) {
  return times_noted(name + " is destroyed") > 0;
}

void raise(const std::string& who, const char* trouble) {
  note(who + " throws " + excerpt(trouble));
  if (std::string_view{trouble} == odd_trouble) throw 42;
  throw Trouble{trouble};
}

std::string outcome_of(const std::function<std::optional<Item>()>& call) try {
  return as_given(call());
} catch (...) {
  return as_thrown(std::current_exception());
}

void expect_outcome(const std::string& what, const std::string& outcome, const std::string& wanted,
                    const std::string& advice) {
  if (outcome == wanted || outcome.starts_with(wanted + ", which says")) return;
  check::fail(what + ":\n  expected  it " + wanted + "\n  but       it " + outcome +
              (advice.empty() ? "" : "\n" + advice));
}

template <class T>
Task<> Run::look_after(Task<T> awaited) {
  try {
    if constexpr (std::is_void_v<T>) {
      co_await std::move(awaited);
    } else {
      item = co_await std::move(awaited);
    }
    outcome_ = as_given(item);
  } catch (...) {
    outcome_ = as_thrown(std::current_exception());
  }
  note(name_ + " goes on: " + what_ + ' ' + outcome_);
}

Run::Run(std::string name, std::string what, Task<> awaited)
    : name_{std::move(name)}, what_{std::move(what)} {
  begin(look_after(std::move(awaited)));
}

Run::Run(std::string name, std::string what, Task<Item> awaited)
    : name_{std::move(name)}, what_{std::move(what)} {
  begin(look_after(std::move(awaited)));
}

void Run::begin(Task<> task) {
  note(name_ + ": co_await " + what_);
  task_.emplace(std::move(task)).start();
}

void Run::expect(const std::string& wanted, const std::string& advice) const {
  expect_outcome(name_ + "'s " + what_, outcome_, wanted, advice);
}

void Run::destroy() {
  note(name_ + "'s Task is destroyed");
  task_.reset();
}

Scene::Scene(Narration narration)
    : kernel{narration}, spy{*new Spy{kernel}}, reactor{std::unique_ptr<AnyLoop>{&spy}} {
  current_scene = this;
  notes.clear();
  if (std::exchange(has_played, true)) check::tell("--- That was right. Now another case: ---");
}

Scene::~Scene() {
  if (std::uncaught_exceptions() == 0) {
    spy.interrupt_at(0, nullptr);
    note("the end: every Task and socket has been destroyed");
    expect(Script::alive() == 0,
           "A coroutine's frame is left. Every frame belongs to a Task, which something must own.");
    expect_no_timer("A task may be destroyed wherever it waits. Cancel the timer in a destructor.");
    if (!spy.watches().empty()) {
      check::fail("The loop still watches descriptor " +
                  std::to_string(spy.watches().begin()->first) +
                  ". Unwatch it before it is closed.");
    }
    for (const int fd : kernel.open_sockets()) {
      check::fail("Descriptor " + std::to_string(fd) +
                  " is still open. Give it to a net::Descriptor as soon as you have it.");
    }
    pass(2ms);  // A tick may be left, if it touches nothing that has gone.
  }
  current_scene = nullptr;
}

void Scene::expect_rest(const std::string& advice) {
  settle();
  const int before = spy.callbacks();
  pass(50ms);
  expect(spy.callbacks() - before < 3, "Nothing is happening, but the loop keeps calling back (" +
                                           std::to_string(spy.callbacks() - before) +
                                           " times in 50 ms).\n" + advice);
}

void Scene::expect_no_timer(const std::string& advice) const {
  if (spy.timers().empty()) return;
  check::fail("The loop still has a timer, which was set for " +
              std::to_string(spy.timers().begin()->second / 1ms) + " ms.\n" + advice);
}

void Scene::interrupt(const std::string& what, const Callback& action) {
  spy.interrupt_at(chosen_point, [what, action] {
    was_point_reached = true;
    note(">>> " + what);
    action();
  });
}

// One process plays them all, since that is quick. Only a failure is played again, by itself, for
// the sake of its story.
void at_every_point(void (*scenario)(Scene&)) {
  constexpr int most_points = 400;
  check::allow(60s);
  const check::Verdict all = check::run_trial([&] {
    for (int point = 0; point < most_points && play(scenario, point); ++point) check::allow(4s);
  });
  if (all.passed) return;
  for (int point = 0; point < most_points; ++point) {
    const check::Verdict one = check::run_trial([&] { play(scenario, point); });
    if (!one.passed) {
      check::fail(one.account +
                  "\n\nThis scenario is played again and again, and interrupted (>>>) " +
                  "one step later\neach time. That was run " + std::to_string(point + 1) + '.');
    }
    if (one.story.find(">>>") == std::string::npos) break;
  }
  check::fail(all.account);
}

void expect_a_shallow_stack(const char* advice) {
  const auto here = reinterpret_cast<std::intptr_t>(__builtin_frame_address(0));
  static const std::intptr_t first = here;
  if (first - here < 256'000) return;
  check::fail(std::string{"The stack has grown by 256 kB, so a long run would overflow it.\n"} +
              advice);
}

int real_descriptors() {
  int count = 0;
  for (int fd = 0; fd < Kernel::first_socket; ++fd) count += ::fcntl(fd, F_GETFD) >= 0 ? 1 : 0;
  return count;
}

void expect_no_growth(const std::function<void()>& round, const std::string& rounds,
                      const std::string& advice) {
  check::allow_cpu(4s);
  for (int i = 0; i < 100; ++i) round();
  const std::size_t before = __sanitizer_get_current_allocated_bytes();
  for (int i = 0; i < 500; ++i) round();
  const std::size_t after = __sanitizer_get_current_allocated_bytes();
  expect(after < before + 3000, "After 500 more " + rounds + ", it holds " +
                                    std::to_string(after - before) + " more bytes.\n" + advice);
}

}  // namespace unblock_checks
