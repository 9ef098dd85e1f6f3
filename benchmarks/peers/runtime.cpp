// The echo on our runtime.
#include "shared/tasks.hpp"
// These come after it.
#include "peers/contender.hpp"
#include "peers/task_echo.hpp"

bench::Seconds echo_on_runtime(bench::Echo& echo) {
  Reactor reactor{best_poller()};
  return bench::run_echo(reactor, echo);
}
