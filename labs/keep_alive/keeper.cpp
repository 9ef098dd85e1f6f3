// An instance is waiting to start, running, or retiring. Its one timer moves it to the next state.
#include "keeper.hpp"

#include <fmt/format.h>

#include <csignal>
#include <iostream>

#include "process/process.hpp"
#include "terminal/text.hpp"

using namespace std::chrono_literals;

constexpr Clock::duration healthy_life = 10s;

// Not with fmt::print, which throws if the log's reader has gone. The workers would be orphaned.
static void say(std::size_t instance, const std::string& news) {
  std::cerr << fmt::format("lab_keeper: instance {}: {}\n", instance, terminal::printable(news));
}

Keeper::Keeper(Reactor& reactor, KeeperOptions options)
    : reactor_{reactor}, options_{std::move(options)} {
  while (instances_.size() < options_.instances) {
    Instance& instance = instances_.emplace_back(Instance{.number = instances_.size() + 1});
    instance.timer = reactor_.after({}, [this, &instance] { start(instance); });
  }
}

void Keeper::start(Instance& instance) {
  const process::Command command{.words = options_.command,
                                 .environment = {fmt::format("INSTANCE={}", instance.number)},
                                 .leads_group = true};
  try {
    instance.process.emplace(process::spawn(command, STDOUT_FILENO, STDERR_FILENO));
  } catch (const std::system_error& error) {
    if (has_ever_started_ || process::is_shortage(error))
      return start_later(instance, error.what());
    say(instance.number, error.what());  // That is a mistake, which waiting will not mend.
    has_failed_ = true;
    return stop();
  }
  has_ever_started_ = true;
  instance.born = Clock::now();
  say(instance.number, fmt::format("started process {}", instance.process->id()));
  children_.add(*instance.process, [this, &instance] { on_end(instance); });
  if (options_.max_age) {
    instance.timer = reactor_.after(*options_.max_age, [this, &instance] { retire(instance); });
  }
}

void Keeper::retire(Instance& instance) {
  instance.is_retiring = true;
  instance.process->signal_group(SIGTERM);
  instance.timer =
      reactor_.after(options_.grace, [&instance] { instance.process->signal_group(SIGKILL); });
}

void Keeper::on_end(Instance& instance) {
  reactor_.cancel(instance.timer);
  instance.process->signal_group(SIGKILL);  // Whatever it has left behind.
  const pid_t id = instance.process->id();
  const int wait_status = instance.process->reap();
  const std::chrono::duration<double> age = Clock::now() - instance.born;
  const bool was_retired = std::exchange(instance.is_retiring, false);
  const std::string why = fmt::format("{} {} after {:.1f} s{}", id, describe_end(wait_status),
                                      age.count(), was_retired ? ", on retiring" : "");
  if (was_retired || age >= healthy_life) instance.back_off.reset();
  if (!is_stopping_) return start_later(instance, why);
  say(instance.number, why);
  if (children_.size() == 0) reactor_.stop();
}

void Keeper::start_later(Instance& instance, const std::string& why) {
  const std::chrono::milliseconds pause = instance.back_off.next();
  say(instance.number, fmt::format("{}; next in {} ms", why, pause.count()));
  instance.timer = reactor_.after(pause, [this, &instance] { start(instance); });
}

void Keeper::stop() {
  is_stopping_ = true;
  for (Instance& instance : instances_) {
    if (instance.is_retiring) continue;
    reactor_.cancel(instance.timer);
    if (instance.process && !instance.process->is_reaped()) retire(instance);
  }
  if (children_.size() == 0) reactor_.stop();
}
