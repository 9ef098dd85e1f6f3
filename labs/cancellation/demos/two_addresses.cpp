// A host whose first address never answers, and whose second does. Each way gets one second.
#include <iostream>

#include "cancellation/happy_eyeballs.hpp"
#include "testing/deaf_port.hpp"

using namespace std::chrono_literals;

static void attempt(const char* name,
                    const std::function<Task<net::Descriptor>(Context)>& connect) {
  Reactor reactor;
  const Clock::time_point start = Clock::now();
  try {
    run_task(reactor, with_deadline({reactor}, 1s, connect));
    std::cout << name << ": connected";
  } catch (const net::Error& error) {
    std::cout << name << ": " << name_of(error.kind());
  }
  std::cout << " after " << (Clock::now() - start) / 1ms << " ms\n";
}

int main() {
  const DeafPort deaf;
  const net::Listener alive{{"127.0.0.1", 0}};
  const net::Addresses addresses{deaf.address(), loopback(alive.port())};
  attempt("one at a time", [&](const Context& context) { return connect_tcp(context, addresses); });
  attempt("Happy Eyeballs",
          [&](const Context& context) { return connect_to_any(context, addresses); });
}
