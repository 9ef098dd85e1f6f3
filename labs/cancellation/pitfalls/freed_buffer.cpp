// Wrong on purpose: a timeout destroys a coroutine while a thread still has its buffer.
#include <array>
#include <iostream>
#include <thread>

#include "coroutines/run_task.hpp"
#include "coroutines/waits.hpp"
#include "net/pipe.hpp"

using namespace std::chrono_literals;

static Task<char> read_slow_disk(Reactor& reactor, std::thread& worker, net::Pipe& done) {
  std::array<char, 64> buffer{};
  worker = std::thread{[into = buffer.data(), &done] {
    std::this_thread::sleep_for(1s);
    into[0] = 'x';
    done.signal();
  }};
  co_await Ready{reactor, done.reader.get(), Interest::read};
  co_return buffer[0];
}

int main() {
  Reactor reactor;
  net::Pipe done;
  std::thread worker;
  try {
    run_task(reactor, with_timeout(reactor, 500ms, read_slow_disk(reactor, worker, done)));
  } catch (const net::Error&) {
    std::cout << "timed out" << std::endl;
  }
  worker.join();
}
