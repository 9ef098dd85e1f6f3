// A question to an agency that never answers, under a deadline of 100 ms.
#include <sys/socket.h>

#include <array>

#include "run_for_a_second.hpp"

static Task<std::string> ask(Context context, AsyncSocket& agency) {
  co_return co_await with_deadline(context, 100ms, [&](Context limited) -> Task<std::string> {
    co_await agency.write_all(limited, "any news?\n");
    co_return co_await agency.read(context);
  });
}

static Task<> search(Context context) {
  std::array<int, 2> ends{};
  ::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
  AsyncSocket agency{context.reactor, net::Descriptor{ends[0]}};
  const net::Descriptor silent{ends[1]};
  try {
    std::cout << co_await ask(context, agency);
  } catch (const net::Error& error) {
    std::cout << error.what() << '\n';
  }
}

int main() {
  run_for_a_second(search);
}
