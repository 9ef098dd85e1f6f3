// The aggregator, with coroutines.
#include "shared/task_search.hpp"

int main(int argc, char** argv) {
  SearchRun run{argc, argv};
  return run.report_on([&] { search_with_tasks({run.reactor}, run); });
}
