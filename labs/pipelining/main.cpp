// lab_pipelining: makes a table, times one way of filling it, checks it, and drops it.
#include <fmt/format.h>

#include <csignal>
#include <iostream>

#include "app/options.hpp"
#include "coroutines/run_task.hpp"
#include "modes.hpp"
#include "poll_poller.hpp"
#include "relay.hpp"
#include "shared/signals.hpp"
#include "terminal/text.hpp"

namespace {

struct Wishes {
  std::string url;
  std::vector<net::Server> servers;
  std::string mode;
  std::size_t rows = 0;
  std::size_t batch = 10'000;
  std::size_t bad_row = 0;
  std::chrono::duration<double, std::milli> round_trip{0};
};

Wishes parse(int argc, char** argv) {
  Wishes wishes;
  app::CommandLine command_line{"lab_pipelining",
                                "Writes rows to PostgreSQL in one of three ways."};
  command_line.option("--database", "URL", "postgresql://USER:PASSWORD@HOST:PORT/NAME",
                      [&](const std::string& url) {
                        wishes.servers = PostgresOptions{wishes.url = url}.servers();
                      });
  command_line.choice("--mode", {"connect", "persistent", "pipeline"}, wishes.mode,
                      "How to write them");
  for (const auto& [name, target, help] :
       {std::tuple{"--rows", &wishes.rows, "How many"},
        {"--batch", &wishes.batch, "How many a pipeline sends before it waits (10000)"},
        {"--bad-row", &wishes.bad_row, "Spoil this one, to see how an error is reported"}}) {
    command_line.option(name, "N", help, [number = target](const std::string& text) {
      *number = app::parse_count(text, 1, 1'000'000);
    });
  }
  command_line.option("--round-trip", "MS", "Put a relay in between, which adds this much",
                      [&](const std::string& text) {
                        wishes.round_trip = app::Seconds{app::parse_number(text, 0, 5000) / 1000};
                      });
  for (const char* name : {"--database", "--mode", "--rows"}) command_line.require(name);
  command_line.parse(argc, argv);
  const std::string& host = wishes.servers.front().host;
  if (wishes.round_trip.count() > 0 &&
      (wishes.servers.size() > 1 || host.empty() || host[0] == '/')) {
    command_line.refuse("--round-trip needs a URL that names one host");
  }
  return wishes;
}

Task<> fill(const Wishes& wishes, const Route& route, const Table& table) {
  if (wishes.mode == "connect") return connect_for_each(route, table);
  if (wishes.mode == "persistent") return keep_one_connection(route, table);
  return pipeline(route, table, wishes.batch);
}

app::Seconds time_filling(Reactor& reactor, const Wishes& wishes, const Table& table) {
  std::optional<Relay> relay;
  if (wishes.round_trip.count() > 0) {
    relay.emplace(reactor, wishes.servers.front(),
                  std::chrono::round<Clock::duration>(wishes.round_trip));
  }
  const Route route{reactor, wishes.url, relay ? relay->port() : std::uint16_t{0}};
  const Clock::time_point start = Clock::now();
  run_task(reactor, fill(wishes, route, table));
  return Clock::now() - start;
}

// Not with fmt::print, which throws if the terminal has gone.
void complain(const std::string& trouble) {
  std::cerr << "lab_pipelining: " << terminal::printable(trouble) << '\n';
}

// False if it could not.
bool clean_up(Reactor& reactor, Postgres& database, const std::string& url,
              const Table& table) try {
  try {
    run_task(reactor, table.drop(database));
  } catch (const PostgresError&) {
    run_task(reactor, database.connect(url));  // It may be only the connection that is lost.
    run_task(reactor, table.drop(database));
  }
  return true;
} catch (const PostgresError& error) {
  complain(fmt::format("the table {} may be left behind: {}", table.name(), error.what()));
  return false;
}

// Returns whether all went well.
bool run(const Wishes& wishes) {
  Reactor reactor{std::make_unique<PollPoller>()};
  const Table table{wishes.rows, wishes.bad_row};
  Postgres database{reactor};
  run_task(reactor, database.connect(wishes.url));
  // This connection must drop the table, so a signal stops only the filling, which opens its own.
  bool is_filling = false;
  bool is_interrupted = false;
  const SignalWatch signals{reactor, {SIGINT, SIGTERM, SIGHUP, SIGPIPE}, [&] {
                              is_interrupted = true;
                              if (is_filling) reactor.stop();
                            }};
  try {
    run_task(reactor, table.create(database));
    if (is_interrupted) throw std::runtime_error{"interrupted"};
    is_filling = true;
    const app::Seconds time = time_filling(reactor, wishes, table);
    is_filling = false;
    run_task(reactor, table.verify(database));
    fmt::print("{}: {} rows in {:.1f} ms, all verified\n", wishes.mode, wishes.rows,
               1000 * time.count());
  } catch (const std::exception& error) {
    is_filling = false;
    complain(error.what());
    clean_up(reactor, database, wishes.url, table);
    return false;
  }
  return clean_up(reactor, database, wishes.url, table);
}

}  // namespace

int main(int argc, char** argv) try {
  return run(parse(argc, argv)) ? 0 : 1;
} catch (const std::exception& error) {
  complain(error.what());
  return 1;
}
