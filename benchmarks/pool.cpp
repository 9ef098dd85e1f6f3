// The process pool beside xargs -P, which keeps no ledger, on the lesson's example.
#include "harness/aggregators.hpp"
#include "testing/files.hpp"

// In each script, $0 is lab_pool and $1 is a new folder.
static void add(const std::string& name, const std::string& script) {
  bench::add(name, [=] {
    const process::ScratchFolder folder;
    const auto outcome =
        process::run({{"sh", "-c", script, bench::built("lab_pool"), folder.path()}});
    bench::require(outcome.status == 0 &&
                       rig::count_of("done\n", rig::content_of(folder.path() / "log")) == 250,
                   "some jobs failed");
    return bench::Sample{outcome.wall, {{"cpu_ms", 1000 * outcome.cpu.count()}}};
  });
}

int main(int argc, char** argv) {
  const std::string job = " sh -c 'sleep 0.1; echo done'";
  add("jobs/lab_pool/250",
      R"("$0" --count 250 --max 50 --ledger "$1/ledger" --log "$1/log" --)" + job);
  add("jobs/xargs/250", R"(seq 250 | xargs -P 50 -n 1 >>"$1/log")" + job);
  return bench::run(argc, argv,
                    {.name = "pool",
                     .description = "250 jobs of 100 ms, 50 at a time.",
                     .columns = {{"cpu_ms", "CPU, ms"}},
                     .baseline = {"xargs"}});
}
