// A read from a socket that stays silent, with 300 ms for each try and one second for them all.
#pragma once

#include <sys/socket.h>

#include <array>
#include <string>

#include "say.hpp"

namespace unblock_demo {

// It has no line about the whole job's deadline, and cannot catch it by mistake.
inline Task<std::string> keep_trying(Context context, AsyncSocket& socket) {
  for (int number = 1;; ++number) {
    try {
      co_return co_await with_deadline(context, 300ms,
                                       [&](const Context& own) { return socket.read(own); });
    } catch (const std::exception& error) {
      say("try ", number, ": ", error.what());
    }
  }
}

inline Task<> everything(Context context) {
  std::array<int, 2> ends{};
  ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
  AsyncSocket socket{context.reactor, net::Descriptor{ends[0]}};
  const net::Descriptor silent{ends[1]};
  try {
    co_await with_deadline(context, 1s,
                           [&](const Context& own) { return keep_trying(own, socket); });
  } catch (const net::Error& error) {
    say("the whole job: ", error.what());
  }
}

}  // namespace unblock_demo

int main() {
  Reactor reactor;
  run_task(reactor, unblock_demo::everything(Context{reactor}));
}
