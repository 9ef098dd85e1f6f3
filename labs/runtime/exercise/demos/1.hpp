// Two tasks take turns on one thread. The "loop" is a queue of handles, and the last line of main.
#pragma once

#include <coroutine>
#include <iostream>
#include <queue>
#include <string>

namespace unblock_demo {

inline std::queue<std::coroutine_handle<>> line;

struct GoToTheBack : std::suspend_always {
  void await_suspend(std::coroutine_handle<> task) const { line.push(task); }
};

inline Task<int> read_page(std::string who, int page) {
  std::cout << who << " asks for page " << page << '\n';
  co_await GoToTheBack{};
  if (page == 3) throw std::runtime_error{"there is no page 3"};
  co_return 10 * page;
}

inline Task<> read_pages(std::string who, int pages) {
  try {
    int articles = 0;
    for (int page = 1; page <= pages; ++page) articles += co_await read_page(who, page);
    std::cout << who << " has " << articles << " articles\n";
  } catch (const std::exception& error) {
    std::cout << who << " gives up: " << error.what() << '\n';
  }
}

}  // namespace unblock_demo

int main() {
  Task<> ann = unblock_demo::read_pages("Ann", 3);
  Task<> bob = unblock_demo::read_pages("Bob", 2);
  std::cout << "both have been called\n";
  ann.start();
  bob.start();
  for (; !unblock_demo::line.empty(); unblock_demo::line.pop()) unblock_demo::line.front().resume();
}
