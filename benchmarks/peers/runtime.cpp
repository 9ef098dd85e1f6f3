// The echo on the labs' runtime.
#include "runtime/runtime.hpp"
// These come after it.
#include "peers/contender.hpp"
#include "peers/task_echo.hpp"
#include "pollers/pollers.hpp"

bench::Seconds echo_on_runtime(bench::Echo& echo) {
  Reactor reactor{make_poller("epoll")};
  return bench::run_echo(reactor, echo);
}
