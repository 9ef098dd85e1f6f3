// Each request goes to the story, then to the referee, and then to the answer.
#include "checks/scene.hpp"

#include <cerrno>
#include <utility>

#include "checks/words.hpp"
#include "exercise/leaks.hpp"
#include "exercise/trial.hpp"

using namespace std::chrono_literals;
using std::to_string;

namespace unblock_checks {

void lacks(const char* member) {
  check::fail("This is not written yet. Your Reactor needs, as a public member:\n\n    " +
              std::string{member} +
              "\n\nIf you have written it, it is private, or its types are not these.");
}

// A callback that notices if it is destroyed while it runs, and when its last copy has gone.
struct Scene::Probe {
  ~Probe() {
    if (scene->running_ != this) return;
    check::fail(job->name +
                " was destroyed while it was running, and all that it had captured with it.\n"
                "Keep a callback alive until it returns: take it out first, or share it." +
                (job->kind == Kind::timer ? shipped::freed_timer : ""));
  }

  void operator()() const {
    if (!token) check::fail(job->name + " was called after it had been moved from.");
    scene->running_ = this;
    scene->call(*job);
  }

  Scene* scene;
  Job* job;
  std::shared_ptr<void> token;
};

Scene::Scene(bool tells) : tells_{tells} {
  kernel_.on_poll = [this](std::span<pollfd> entries, int timeout) {
    return poll(entries, timeout);
  };
  kernel_.on_other_wait = [this](const std::string& name) { referee_.before_other_wait(name); };
  check::allow_cpu(4s);
  check::overlook_leaks();  // A scene finds leaked callbacks itself, and can name them.
  static bool is_first = true;
  if (tells && !std::exchange(is_first, false)) check::tell("---- with a new loop ----");
}

Scene::~Scene() {
  on_release_.clear();
  loop_.reset();
  for (const Job& job : referee_.jobs()) {
    if (job.is_held) check::fail("The loop has been destroyed, but " + job.name + " never was.");
  }
}

void Scene::tell(const std::string& line) const {
  if (!tells_) return;
  const std::string time = in_words(kernel_.age());
  check::tell(std::string(time.size() < 8 ? 8 - time.size() : 0, ' ') + time + "   " +
              std::string(2 * static_cast<std::size_t>(depth_), ' ') + line);
}

Callback Scene::callback_for(Job& job, const Callback& action) {
  actions_[job.number] = action;
  if (is_small_) {
    referee_.on_release(job);
    return [this, &job] {
      call(job);
      actions_.at(job.number);  // If the callback has moved meanwhile, this reads freed memory.
    };
  }
  const auto release = [this, &job](void*) {
    referee_.on_release(job);
    if (!on_release_.contains(job.number)) return;
    tell("(as " + job.name + "'s captures are destroyed:)");
    referee_.note_call_from_destructor();
    ++depth_;
    on_release_[job.number]();
    --depth_;
  };
  return Probe{this, &job, std::shared_ptr<void>{&job, release}};
}

void Scene::call(Job& job) {
  if (tells_) tell(job.name + " runs");
  referee_.before_call(job);
  if (stack_at_run_ - static_cast<const char*>(__builtin_frame_address(0)) > 16'000) {
    check::fail(
        "Each callback is called from deeper in the stack than the last, so a long run will\n"
        "overflow it. Use a loop, and not a function that calls itself.");
  }
  if (++calls_ > 20'000) check::fail("This should have been over long ago.");
  const auto finish = [&](bool threw) {
    --depth_;
    running_ = nullptr;
    kernel_.spend(1us);
    referee_.after_call(job, threw);
  };
  ++depth_;
  kernel_.spend(1us);
  try {
    if (actions_[job.number]) actions_[job.number]();
  } catch (...) {
    has_thrown_ = true;
    finish(true);
    throw;
  }
  finish(false);
}

int Scene::poll(std::span<pollfd> entries, int timeout_ms) {
  if (tells_) {  // To put it into words takes longer than to judge it.
    tell("turn " + to_string(referee_.turns() + 1) + ": poll(" +
         in_words(entries, &pollfd::events) + ", " + to_string(timeout_ms) + ")");
  }
  referee_.before_poll(entries, timeout_ms);
  const int count = kernel_.poll(entries, timeout_ms);
  const int error = count < 0 ? errno : 0;
  has_poll_failed_ = error != 0 && error != EINTR;
  if (tells_) {
    tell(error == EINTR ? "poll returns -1, with EINTR"
         : error != 0 ? "poll returns -1, and errno says: " + std::generic_category().message(error)
         : count == 0 ? "poll returns 0"
                      : "poll reports " + in_words(entries, &pollfd::revents));
  }
  referee_.after_poll(entries, error);
  errno = count < 0 ? error : EINTR;  // After a success, it may hold anything.
  return count;
}

void Scene::run() {
  tell("run()");
  stack_at_run_ = static_cast<const char*>(__builtin_frame_address(0));
  kernel_.spend(1us);
  referee_.before_run();
  depth_ = 1;
  has_thrown_ = false;
  std::string ending;
  try {
    loop_->run();
  } catch (const std::bad_function_call&) {
    check::fail(
        "The loop called an empty Callback: one that it had moved from, or that a map's [] made.");
  } catch (const Trouble&) {
    ending = "run() throws it on";
  } catch (const OddTrouble&) {
    ending = "run() throws it on";
  } catch (const std::exception& error) {
    if (has_thrown_) {
      check::fail(
          "What came out of run() is not what the callback threw. `throw error;` throws a copy of\n"
          "the base class, and a bare `throw;` the exception itself.");
    }
    if (has_poll_failed_ && dynamic_cast<const std::system_error*>(&error) == nullptr) {
      check::fail(
          "poll failed, and run() threw, but not a std::system_error, which would say why.");
    }
    ending = "run() throws \"" + std::string{error.what()} + '"';
  }
  depth_ = 0;
  tell(ending.empty() ? "run() returns" : ending);
  referee_.after_run(!ending.empty());
}

void Scene::run_to_the_end() {
  while (referee_.anything_left() != nullptr) run();
}

Job& Scene::watch(int fd, Interest interest, const std::string& name, const Callback& action) {
  tell("watch(" + to_string(fd) + ", " + in_words(interest) + ", " + name + ")");
  kernel_.add_scripted(fd);
  Job& job = referee_.add({.kind = Kind::watch, .name = name, .fd = fd, .interest = interest});
  loop_->watch(fd, interest, callback_for(job, action));
  // The old callback's captures have unwatched it: before the new one went in, or after. Either is
  // right, and this makes them the same.
  if (job.fate == Fate::unwatched) loop_->unwatch(fd);
  return job;
}

void Scene::unwatch(int fd) {
  tell("unwatch(" + to_string(fd) + ")");
  referee_.unwatch(fd);
  loop_->unwatch(fd);
}

Job& Scene::after(Clock::duration delay, const std::string& name, const Callback& action) {
  return set_timer({.kind = Kind::timer, .name = name, .delay = delay}, action);
}

Job& Scene::every(Clock::duration interval, const std::string& name, const Callback& action) {
  return set_timer({.kind = Kind::timer, .name = name, .delay = interval, .repeats = true}, action);
}

Job& Scene::set_timer(Job wanted, const Callback& action) {
  Job& job = referee_.add(std::move(wanted));
  tell((job.repeats ? "every(" : "after(") + in_words(job.delay) + ", " + job.name + ")");
  timer_ids_[job.number] = job.repeats ? loop_->every(job.delay, callback_for(job, action))
                                       : loop_->after(job.delay, callback_for(job, action));
  return job;
}

void Scene::cancel(Job& timer) {
  tell("cancel(" + timer.name + "'s id)");
  referee_.cancel(timer);
  loop_->cancel(timer_ids_.at(timer.number));
}

void Scene::cancel_nothing() {
  tell("cancel(TimerId{})");
  referee_.cancel_nothing();
  loop_->cancel({});
}

Job& Scene::future_tick(const std::string& name, const Callback& action) {
  tell("future_tick(" + name + ")");
  Job& job = referee_.add({.kind = Kind::future_tick, .name = name});
  loop_->future_tick(callback_for(job, action));
  return job;
}

Job& Scene::next_tick(const std::string& name, const Callback& action) {
  tell("next_tick(" + name + ")");
  Job& job = referee_.add({.kind = Kind::next_tick, .name = name});
  loop_->next_tick(callback_for(job, action));
  return job;
}

void Scene::stop() {
  tell("stop()");
  referee_.stop();
  loop_->stop();
}

void Scene::tidy() {
  for (Job& job : referee_.jobs()) {
    if (job.fate == Fate::waiting && job.kind == Kind::watch) unwatch(job.fd);
    if (job.fate == Fate::waiting && job.kind == Kind::timer) cancel(job);
  }
}

void Scene::tidy_later() {
  future_tick("tidy", [this] { tidy(); });
}

void Scene::serve_times(int fd, Interest interest, const std::string& name, int times) {
  watch(fd, interest, name, [this, fd, left = times]() mutable {
    if (--left > 0) return;
    drain(fd);
    future_tick("finish", [this, fd] { unwatch(fd); });
  });
}

void Scene::becomes(int fd, int events, Clock::duration delay) {
  const std::string when = delay == 0ms ? " is now " : ", in " + in_words(delay) + ", will be ";
  tell("(" + to_string(fd) + when + events_in_words(events) + ")");
  kernel_.set(fd, events, delay);
}

void Scene::drain(int fd) {
  kernel_.set(fd, 0);
}

void Scene::reopen(int fd) {
  unwatch(fd);
  tell("(closes " + to_string(fd) + ", and opens a new socket, which is given the same number)");
  drain(fd);
}

void Scene::work(Clock::duration time) {
  tell("(computes for " + in_words(time) + ")");
  kernel_.spend(time);
}

void Scene::throw_trouble(bool is_odd) {
  tell(is_odd ? "(throws something that is no std::exception)" : "(throws an exception)");
  if (is_odd) throw OddTrouble{};
  throw Trouble{};
}

}  // namespace unblock_checks
