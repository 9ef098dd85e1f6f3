// The coroutine lab's aggregator, with a race between each host's addresses, and with Ctrl-C.
#include <csignal>

#include "happy_eyeballs.hpp"
#include "shared/task_search.hpp"

static Task<net::Descriptor> race(Context context, net::Addresses addresses) {
  co_return co_await connect_to_any(context, alternate_families(addresses));
}

static void search_until_ctrl_c(SearchRun& run, bool& was_interrupted) {
  StopSwitch everything{Context{run.reactor}};
  std::optional<SignalWatch> ctrl_c;
  ctrl_c.emplace(run.reactor, std::vector{SIGINT}, [&](int) {
    was_interrupted = true;
    everything.request_stop();
    ctrl_c.reset();  // So a second Ctrl-C ends the process, as usual.
  });
  search_with_tasks(everything.context(), run, race);
}

static int search_and_report(int argc, char** argv, bool& was_interrupted) {
  SearchRun run{argc, argv};
  return run.report_on([&] { search_until_ctrl_c(run, was_interrupted); });
}

int main(int argc, char** argv) {
  bool was_interrupted = false;
  const int status = search_and_report(argc, argv, was_interrupted);
  // A shell stops its script only if the signal is what ended the program.
  if (was_interrupted) std::raise(SIGINT);
  return status;
}
