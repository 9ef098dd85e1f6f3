// Wrong on purpose: a timeout destroys a coroutine while a thread still has its buffer.
#include <array>
#include <iostream>
#include <thread>

#include "coroutines/run_task.hpp"
#include "coroutines/waits.hpp"
#include "servers/thread_pool.hpp"

using namespace std::chrono_literals;

static Task<char> read_slow_disk(ThreadPool& pool) {
  std::array<char, 64> buffer{};
  const ThreadPool::Work read = [into = buffer.data()](const std::atomic<bool>&) {
    std::this_thread::sleep_for(1s);
    into[0] = 'x';
  };
  co_await pool.run(read);
  co_return buffer[0];
}

int main() {
  Reactor reactor;
  ThreadPool pool{reactor, 1, 8};
  try {
    run_task(reactor, with_timeout(reactor, 500ms, read_slow_disk(pool)));
  } catch (const net::Error&) {
    std::cout << "timed out" << std::endl;
  }
}
