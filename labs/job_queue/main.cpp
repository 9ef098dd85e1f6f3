// lab_jobs: submitting searches, the worker's command line, and its restart.
#include <fmt/format.h>

#include <csignal>
#include <cstdlib>
#include <span>

#include "history/whole_search.hpp"
#include "signal_gate.hpp"
#include "terminal/text.hpp"
#include "worker.hpp"

namespace {

constexpr const char* restarted = "LAB_JOBS_RESTARTED";

bool is_restart() {
  return std::getenv(restarted) != nullptr;
}

void add_broker_options(app::CommandLine& command_line, BrokerSettings& broker) {
  command_line.option("--broker", "URL", "amqp://USER:PASSWORD@HOST:PORT/VHOST; or set AMQP_URL",
                      [&](const std::string& url) { broker.set_url(url); });
  command_line.option("--queue", "NAME", "By default, searches", [&](const std::string& name) {
    if (name.empty() || name.size() > 200) throw std::invalid_argument{"it takes 1 to 200 bytes"};
    broker.queue = name;
  });
  command_line.option("--heartbeat", "SECONDS", "Two with no word mean a lost connection (10)",
                      [&](const std::string& text) {
                        broker.heartbeat_seconds =
                            static_cast<int>(app::parse_count(text, 1, 3600));
                      });
}

// The machine's other users can read a command line, with its password, but not an environment.
void default_to_amqp_url(app::CommandLine& command_line, BrokerSettings& broker) {
  if (!broker.host.empty()) return;
  const char* url = std::getenv("AMQP_URL");
  if (url == nullptr || *url == '\0') command_line.refuse("give --broker, or set AMQP_URL");
  try {
    broker.set_url(url);
  } catch (const std::invalid_argument& error) {
    command_line.refuse(std::string{"AMQP_URL: "} + error.what());
  }
}

// Few enough to fit the socket's buffer, since the library's writes block when that is full.
constexpr std::size_t batch_size = 64;

// A publish only writes to a socket. A job is safe, and is printed, when the broker says that it
// is.
Task<> publish_all(Context context, Broker& broker, std::string queue, std::span<const Job> jobs) {
  while (!jobs.empty()) {
    const std::span<const Job> batch = jobs.first(std::min(jobs.size(), batch_size));
    for (const Job& job : batch) broker.publish(queue, message_for(job));
    co_await broker.confirmed(context);
    for (const Job& job : batch) fmt::print("{} {}\n", job.id, terminal::printable(job.topic));
    jobs = jobs.subspan(batch.size());
  }
}

void submit_command(int argc, char** argv) {
  BrokerSettings broker;
  std::vector<std::string> topics;
  app::CommandLine command_line{"lab_jobs submit", "Queues a search for each topic."};
  add_broker_options(command_line, broker);
  command_line.rest("TOPIC", topics, "What to search for");
  command_line.parse(argc, argv);
  default_to_amqp_url(command_line, broker);
  if (topics.empty()) command_line.refuse("name a topic");
  std::vector<Job> jobs;
  try {
    for (const std::string& topic : topics) jobs.push_back(new_job(topic));
  } catch (const std::invalid_argument& error) {
    command_line.refuse(error.what());
  }
  try {
    Reactor reactor;
    Broker connection{reactor, open_connection(broker, false)};
    run_task(reactor, publish_all({reactor}, connection, broker.queue, jobs));
  } catch (const BrokerError& error) {
    throw std::runtime_error{fmt::format(
        "the broker: {}; only jobs that were printed are queued for sure", error.what())};
  }
}

// Returns whether it ended only because of its age.
bool work(const BrokerSettings& broker, const app::Options& options, const std::string& database,
          std::optional<Clock::duration> max_age) {
  Reactor reactor{std::make_unique<SignalGate>()};
  Agencies agencies{options, 64};
  Store store{options.history, database};
  Worker worker{broker, agencies, store};
  StopSwitch stop{Context{reactor}};
  SignalWatch signals{reactor, {SIGTERM, SIGINT}, [&](int) { stop.request_stop(); }};
  run_task(reactor, worker.run(stop.context(), is_restart(), max_age));
  signals.check();
  return !stop.context().stop.stop_requested();
}

bool work_command(int argc, char** argv) {
  BrokerSettings broker;
  app::Options options;
  std::string database;
  std::optional<Clock::duration> max_age;
  app::CommandLine command_line{"lab_jobs work", "Runs queued searches, until SIGTERM or Ctrl-C."};
  add_broker_options(command_line, broker);
  command_line.option("--history", "FILE_OR_URL", "An SQLite file, or a postgresql:// URL",
                      [&](const std::string& text) {
                        const bool is_url = text.find("://") != std::string::npos;
                        if (is_url) PostgresOptions{text};
                        database = is_url ? text : "";
                        options.history.file = is_url ? std::nullopt : std::optional{text};
                      });
  command_line.require("--history");
  command_line.option("--max-age", "SECONDS", "Then finish the job in hand, and restart",
                      [&](const std::string& text) { max_age = app::parse_duration(text); });
  for (const auto add : {app::add_source_options, app::add_scenario, app::add_history_delay,
                         app::add_connection_limit}) {
    add(command_line, options);
  }
  command_line.parse(argc, argv);
  default_to_amqp_url(command_line, broker);
  std::optional<newsroom::Newsroom> newsroom;
  try {
    app::prepare_sources(options, newsroom);
    // Once the file is known to be a history, trouble with it is a reason to wait, not to give up.
    if (!is_restart()) history::prepare(options.history);
  } catch (const std::exception& error) {
    command_line.refuse(error.what());
  }
  return work(broker, options, database, max_age);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string_view command = argc > 1 ? argv[1] : "";
  if (command == "submit") {
    submit_command(argc - 1, argv + 1);
  } else if (command != "work") {
    fmt::print(command == "--help" ? stdout : stderr,
               "Usage: lab_jobs submit|work [OPTIONS]; each takes --help\n");
    return command == "--help" ? 0 : app::usage_status;
  } else if (work_command(argc - 1, argv + 1)) {
    ::setenv(restarted, "1", 1);  // By now, destructors have closed everything cleanly.
    ::execvp(argv[0], argv);
    throw std::system_error{errno, std::generic_category(), "cannot restart"};
  }
} catch (const std::exception& error) {
  fmt::print(stderr, "lab_jobs: {}\n", terminal::printable(error.what()));
  return 1;
}
