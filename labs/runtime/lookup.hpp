// Step 1's name lookup, as a task. It throws net::Error, or Stopped.
// Include it after a runtime, yours or ours: it uses one, and includes none.
#pragma once

#include "background/lookup.hpp"
#include "named_condition.hpp"
#include "net/address.hpp"

// Not with run_blocking, which would wait for a dead name server long after the deadline.
// A lookup borrows nothing, so it can be abandoned.
inline Task<net::Addresses> addresses_of(Context context, net::Server server) {
  context.throw_if_stopped();
  background::Lookup lookup{server};
  if (!lookup.is_done()) {
    Condition ready = named_condition("a name lookup");
    context.reactor.watch(lookup.fd(), Interest::read, [&] { ready.notify_one(); });
    const AtExit unwatch{[&] { context.reactor.unwatch(lookup.fd()); }};
    while (!lookup.is_done()) co_await ready.wait(context);
  }
  co_return lookup.take();
}
