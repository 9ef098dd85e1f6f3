// A queue of its own on the throwaway broker, with real workers: for the demo, tests and benchmark.
#pragma once

#include <fcntl.h>

#include <csignal>

#include "broker.hpp"
#include "net/descriptor.hpp"
#include "process/process.hpp"
#include "process/scratch_folder.hpp"
#include "shared/throwaway.hpp"
#include "testing/files.hpp"

class ThrowawayQueue {
 public:
  using Words = std::vector<std::string>;

  ThrowawayQueue() {
    settings.set_url(throwaway("AMQP_URL"));
    settings.queue = fresh_name();
  }

  process::Command command(const std::string& name, Words words) const {
    const std::string program = UNBLOCK_PROGRAMS "/lab_jobs";
    words.insert(words.begin(), {program, name, "--queue", settings.queue});
    return {words, {"AMQP_URL=" + throwaway("AMQP_URL")}};
  }

  void submit(int count) const {
    Words topics;
    while (std::ssize(topics) < count) topics.push_back("topic " + std::to_string(topics.size()));
    const process::Outcome outcome = process::run(command("submit", topics));
    if (outcome.status != 0) throw std::runtime_error{outcome.err};
  }

  void start_worker(const Words& options) {
    const net::Descriptor file{::open(log_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)};
    workers.push_back(process::spawn(command("work", options), file.get(), file.get()));
  }

  // The oldest. Returns its exit status.
  int stop_worker(int signal) {
    workers.front().signal(signal);
    const int status = workers.front().reap();
    workers.pop_front();
    return process::shell_status(status);
  }

  std::string log() const { return rig::content_of(log_); }

  // Until the workers' log has these words so many times. Throws after two minutes.
  void wait_for(const std::string& words, std::size_t times = 1) const {
    for (int tries = 0; rig::count_of(words, log()) < times; ++tries) {
      if (tries == 24'000) throw std::runtime_error{"no '" + words + "' in:\n" + log()};
      ::usleep(5000);
    }
  }

  // Those that no worker has in hand.
  std::size_t queued() const {
    const AmqpConnection connection = open_connection(settings, false);
    return amqp_queue_declare(connection.get(), the_channel, bytes_of(settings.queue), 1, 0, 0, 0,
                              amqp_empty_table)
        ->message_count;
  }

  // `name` is KILL, STOP or CONT. The broker's parent sends it, and restarts it after a KILL.
  static void signal_broker(const std::string& name) {
    std::ofstream{throwaway("UNBLOCK_SERVICES") + "/rabbitmq.signals"} << name << '\n';
  }

  BrokerSettings settings;
  process::ScratchFolder folder;
  std::deque<process::Handle> workers;

 private:
  std::filesystem::path log_ = folder.write("log", "");
};
