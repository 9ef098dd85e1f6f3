// Wrong on purpose: a timeout destroys a coroutine while a thread still has its buffer.
#include <array>
#include <iostream>
#include <thread>
#include <unblock/runtime.hpp>

using namespace std::chrono_literals;
using namespace unblock;

static Task<char> read_slow_disk(Context context, std::thread& worker, net::Pipe& done) {
  std::array<char, 64> buffer{};
  worker = std::thread{[into = buffer.data(), &done] {
    std::this_thread::sleep_for(1s);
    into[0] = 'x';
    done.signal();
  }};
  Input news{context.reactor, done.reader.get()};
  co_await news.read(context);
  co_return buffer[0];
}

static Task<> give_up_after(Context context, Clock::duration timeout, Task<char> task) {
  task.start();
  co_await sleep_for(context, timeout);
  if (!task.is_done()) std::cout << "timed out" << std::endl;
}

int main() {
  Reactor reactor;
  const Context context{reactor};
  net::Pipe done;
  std::thread worker;
  run_task(reactor, give_up_after(context, 500ms, read_slow_disk(context, worker, done)));
  worker.join();
}
