// Stage 1: Task.
#include "exercise/check.hpp"
#include "proxy.hpp"

namespace proxy {

STAGE_CHECK(1, HasTheCompilersHooks) {
  const Task<> task = []() -> Task<> { co_return; }();
  check::pass();
}

}  // namespace proxy
