// Wrong on purpose: the other end has closed, and the callback does not unwatch.
#include <iostream>

#include "net/pipe.hpp"
#include "pollers/pollers.hpp"
#include "reactor.hpp"

using namespace std::chrono_literals;

int main() {
  Reactor reactor{make_poller()};
  net::Pipe pipe;
  pipe.signal();
  pipe.writer.close();

  long calls = 0;
  long bytes = 0;
  reactor.watch(pipe.reader.get(), Interest::read, [&] {
    char byte = 0;
    if (read(pipe.reader.get(), &byte, 1) > 0) ++bytes;
    ++calls;
  });
  reactor.after(500ms, [&] { reactor.stop(); });
  reactor.run();
  std::cout << calls << " calls, for " << bytes << " byte\n";
}
