// Three ways to write 1,000 rows, near and far, directly and through PgBouncer, beside pgbench.
#include <fmt/format.h>

#include "harness/aggregators.hpp"
#include "pipelining/relay.hpp"
#include "shared/throwaway.hpp"

namespace {

constexpr int rows = 1000;

bench::Seconds time_after(const std::string& label, const process::Outcome& outcome) {
  bench::require(outcome.status == 0, outcome.err);
  return bench::Seconds{bench::figure_after(label, outcome.out).value / 1000};
}

// The slow modes write fewer rows, and their times are scaled up.
bench::Sample run_lab(const std::string& url, const std::string& mode, int round_trip) {
  const int fraction = mode == "connect" ? 20 : mode == "persistent" ? 2 : 1;
  const auto outcome = process::run(
      {{bench::built("lab_pipelining"), "--database", url, "--mode", mode,
        fmt::format("--rows={}", rows / fraction), fmt::format("--round-trip={}", round_trip)}});
  bench::require(outcome.out.find("all verified") != std::string::npos, outcome.err);
  return {fraction * time_after(" in ", outcome)};
}

// With --connect, its time includes connecting, as the lab's does.
bench::Sample run_pgbench(const std::string& url, int round_trip) {
  sql_value(url, R"(CREATE TABLE reference (search_id bigint, source text, "position" integer,
                    title text NOT NULL, url text, published text))");
  std::string script = "\\startpipeline\n";
  for (int row = 0; row < rows; ++row)
    script += "INSERT INTO reference VALUES (:n, :s, :n, :t, :u, :p);\n";
  const process::ScratchFolder folder;
  const std::string file = folder.write("script", script + "\\endpipeline\n");

  Reactor reactor;
  process::Outcome outcome;
  const auto pgbench = [&](std::uint16_t relay_port) {
    return run_blocking({reactor}, [&, relay_port] {
      outcome = process::run({{"sh", "-c", R"(pgbench "$@")", "sh", "--no-vacuum", "--connect",
                               "--protocol=extended", "--transactions=1", "--file", file, "-Dn=1",
                               "-Ds=aurora", "-Dt=Story 500: 'it's \"news\"'); --",
                               "-Du=https://aurora.example/500", "-Dp=2026-03-01T09:30:00Z",
                               round_trip > 0 ? fmt::format("{}?port={}", url, relay_port) : url}});
    });
  };
  run_task(reactor, with_relay({reactor}, PostgresOptions{url}.servers().front(),
                               std::chrono::milliseconds{round_trip}, pgbench));
  const std::string written = sql_value(url, "SELECT count(*) FROM reference");
  sql_value(url, "DROP TABLE reference");
  const bench::Seconds time = time_after("latency average =", outcome);
  bench::require(written == std::to_string(rows), "pgbench did not write every row");
  return {time};
}

}  // namespace

int main(int argc, char** argv) {
  for (const int round_trip : {0, 2}) {
    for (const auto& [route, variable] :
         {std::pair{"direct", "DATABASE_URL"}, {"pooled", "POOLER_URL"}}) {
      for (const std::string mode : {"connect", "persistent", "pipeline", "pgbench"}) {
        bench::add(fmt::format("{}/{}/{}", route, mode, round_trip),
                   [mode, round_trip, name = variable] {
                     return mode == "pgbench" ? run_pgbench(throwaway(name), round_trip)
                                              : run_lab(throwaway(name), mode, round_trip);
                   });
      }
    }
  }
  return bench::run(
      argc, argv,
      {.name = "pipelining",
       .description = "1,000 rows, at round trips of 0 and 2 ms. The ratio is to the pipeline.",
       .baseline = {"pipeline"},
       .rounds = 5});
}
