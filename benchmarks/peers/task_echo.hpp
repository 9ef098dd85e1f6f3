// The echo as tasks. It goes below a runtime, yours or ours.
#pragma once

#include "peers/echo.hpp"

namespace bench {

inline Task<> answer(Context context, int fd, std::size_t left) {
  AsyncSocket socket{context.reactor, net::Descriptor{::dup(fd)}};
  while (left > 0) {
    std::string bytes = co_await socket.read(context);
    if (bytes.empty()) break;
    left -= bytes.size();
    co_await socket.write_all(context, std::move(bytes));
  }
}

inline Task<> ask(Context context, int fd, Echo& echo) {
  AsyncSocket socket{context.reactor, net::Descriptor{::dup(fd)}};
  for (std::size_t trip = 0; trip < echo.trips(); ++trip) {
    co_await socket.write_all(context, echo.message());
    for (std::size_t heard = 0; heard < echo.message().size();) {
      const std::string bytes = co_await socket.read(context);
      heard += echo.hear(heard, bytes);
    }
  }
}

// In a scope, as a server would be, so that every wait pays for being stoppable.
inline Seconds run_echo(Reactor& reactor, Echo& echo) {
  const auto start_all = [&](Scope& scope) -> Task<> {
    for (const auto& pair : echo.pairs) {
      scope.start([&](const Context& own) { return answer(own, pair.second.get(), echo.bytes()); });
      scope.start([&](const Context& own) { return ask(own, pair.first.get(), echo); });
    }
    co_return;
  };
  return echo.time([&] { run_task(reactor, with_scope(Context{reactor}, start_all)); });
}

}  // namespace bench
