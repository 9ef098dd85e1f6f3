// Wrong on purpose: a coroutine outlives the lambda that holds its captures.
#include <iostream>
#include <unblock/runtime.hpp>

using namespace std::chrono_literals;
using namespace unblock;

static Task<> remind(Context context, int minutes) {
  const auto reminder = [context, minutes]() -> Task<> {
    co_await sleep_for(context, 10ms);
    std::cout << "the news is " << minutes << " minutes old\n";
  };
  return reminder();
}

int main() {
  Reactor reactor;
  run_task(reactor, remind({reactor}, 5));
}
