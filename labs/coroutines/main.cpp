// The aggregator, with coroutines.
#include "coroutines/aggregator.hpp"
#include "run_task.hpp"
#include "shared/search_run.hpp"

int main(int argc, char** argv) {
  SearchRun run{argc, argv};
  return run.report_on(
      [&] { run_task(run.reactor, search_all({run.reactor}, run.search, run.recorder)); });
}
