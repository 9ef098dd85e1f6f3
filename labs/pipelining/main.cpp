// lab_pipelining: makes a table, times one way of filling it, checks it, and drops it.
#include <fmt/format.h>

#include <csignal>
#include <iostream>

#include "app/options.hpp"
#include "modes.hpp"
#include "relay.hpp"
#include "terminal/text.hpp"

namespace {

struct Options {
  std::string url;
  std::vector<net::Server> servers;
  std::string mode;
  std::size_t rows = 0;
  std::size_t batch = 10'000;
  std::size_t bad_row = 0;
  std::chrono::duration<double, std::milli> round_trip{0};
};

Options parse(int argc, char** argv) {
  Options options;
  app::CommandLine command_line{"lab_pipelining",
                                "Writes rows to PostgreSQL in one of three ways."};
  command_line.option("--database", "URL", "postgresql://USER:PASSWORD@HOST:PORT/NAME",
                      [&](const std::string& url) {
                        options.servers = PostgresOptions{options.url = url}.servers();
                      });
  command_line.choice("--mode", {"connect", "persistent", "pipeline"}, options.mode,
                      "How to write them");
  for (const auto& [name, target, help] :
       {std::tuple{"--rows", &options.rows, "How many"},
        {"--batch", &options.batch, "How many a pipeline sends before it waits (10000)"},
        {"--bad-row", &options.bad_row, "Spoil this one, to see how an error is reported"}}) {
    command_line.option(name, "N", help, [number = target](const std::string& text) {
      *number = app::parse_count(text, 1, 1'000'000);
    });
  }
  command_line.option("--round-trip", "MS", "Put a relay in between, which adds this much",
                      [&](const std::string& text) {
                        options.round_trip = app::Seconds{app::parse_number(text, 0, 5000) / 1000};
                      });
  for (const char* name : {"--database", "--mode", "--rows"}) command_line.require(name);
  command_line.parse(argc, argv);
  const std::string& host = options.servers.front().host;
  if (options.round_trip.count() > 0 &&
      (options.servers.size() > 1 || host.empty() || host[0] == '/')) {
    command_line.refuse("--round-trip needs a URL that names one host");
  }
  return options;
}

Task<> fill(Context context, const Options& options, const Route& route, const Table& table) {
  if (options.mode == "connect") return connect_for_each(context, route, table);
  if (options.mode == "persistent") return keep_one_connection(context, route, table);
  return pipeline(context, route, table, options.batch);
}

Task<app::Seconds> time_filling(Context context, const Options& options, const Table& table) {
  app::Seconds time{};
  const auto fill_through = [&](std::uint16_t relay_port) -> Task<> {
    const Route route{options.url, relay_port};
    const Clock::time_point start = Clock::now();
    co_await fill(context, options, route, table);
    time = Clock::now() - start;
  };
  if (options.round_trip.count() > 0) {
    const auto round_trip = std::chrono::round<Clock::duration>(options.round_trip);
    co_await with_relay(context, options.servers.front(), round_trip, fill_through);
  } else {
    co_await fill_through(0);
  }
  co_return time;
}

// Not with fmt::print, which throws if the terminal has gone.
void complain(const std::string& trouble) {
  std::cerr << "lab_pipelining: " << terminal::printable(trouble) << '\n';
}

Task<> clean_up(Context context, Postgres& database, const std::string& url, const Table& table) {
  try {
    co_return co_await table.drop(context, database);
  } catch (const PostgresError&) {  // NOLINT(bugprone-empty-catch)
    // It may be only the connection that is lost, so try another.
  }
  try {
    co_await database.connect(context, url);
    co_await table.drop(context, database);
  } catch (const PostgresError& error) {
    throw PostgresError{
        fmt::format("the table {} may be left behind: {}", table.name(), error.what())};
  }
}

// Returns whether all went well.
Task<bool> run(Context context, Options options) {
  const Table table{options.rows, options.bad_row};
  Postgres database;
  co_await database.connect(context, options.url);
  // This connection must drop the table, so a signal stops only the filling, which opens its own.
  StopSwitch filling{context};
  const std::vector<int> interruptions{SIGINT, SIGTERM, SIGHUP, SIGPIPE};
  const SignalWatch signals{context.reactor, interruptions, [&](int) { filling.request_stop(); }};
  bool has_worked = false;
  try {
    co_await table.create(context, database);
    const app::Seconds time = co_await time_filling(filling.context(), options, table);
    co_await table.verify(context, database);
    fmt::print("{}: {} rows in {:.1f} ms, all verified\n", options.mode, options.rows,
               1000 * time.count());
    has_worked = true;
  } catch (const Stopped&) {
    complain("interrupted");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  co_await clean_up(context, database, options.url, table);
  co_return has_worked;
}

}  // namespace

int main(int argc, char** argv) try {
  const Options options = parse(argc, argv);
  Reactor reactor;
  return run_task(reactor, run({reactor}, options)) ? 0 : 1;
} catch (const std::exception& error) {
  complain(error.what());
  return 1;
}
