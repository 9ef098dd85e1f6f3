// A call that can only block, made on a thread of its own while the loop goes on.
#pragma once

#include <unistd.h>

#include <future>
#include <type_traits>
#include <utility>

// Gives what `work` returns or throws. Once begun, it is waited for even after a stop request, so
// it may borrow the caller's locals. It must not touch the loop.
template <class Work>
Task<std::invoke_result_t<Work>> run_blocking(Context context, Work work) {
  context.throw_if_stopped();
  net::Pipe pipe;
  AsyncSocket ended{context.reactor, std::move(pipe.reader)};
  auto outcome = std::async(std::launch::async, [&] {
    const AtExit wake_the_loop{[&] { pipe.signal(); }};
    return work();
  });
  const Context shielded{context.reactor};
  char byte = 0;
  while (::read(ended.fd(), &byte, 1) != 1) co_await ended.readable(shielded);
  co_return outcome.get();
}
