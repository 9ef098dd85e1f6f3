// What the tests of tasks share.
#pragma once

#include <gmock/gmock.h>

#include <unblock/runtime.hpp>

using namespace std::chrono_literals;
using namespace unblock;

struct OnALoop : testing::Test {
  // It does not stop the loop, so it returns only if no watch and no hour's timer is left behind.
  template <class T>
  T run(Task<T> task) {
    task.start();
    reactor.run();
    return task.result();
  }
  void run_scope(const std::function<Task<>(Scope&)>& body) {
    run(with_scope(root.context(), body));
  }

  // Starts a task, and keeps it.
  template <class T>
  static std::optional<Task<T>> started(Task<T> task) {
    task.start();
    return task;
  }

  // Asked to stop, it takes a while to tidy up.
  Task<> linger(Context context) {
    try {
      co_await sleep_for(context, 1h);
    } catch (const Stopped&) {
      log += "asked ";
    }
    co_await sleep_for(unstoppable, 1ms);
    log += "tidied ";
    throw Stopped{};
  }

  static std::array<net::Descriptor, 2> connected_pair() {
    std::array<int, 2> ends{};
    EXPECT_EQ(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    return {net::Descriptor{ends[0]}, net::Descriptor{ends[1]}};
  }

  Reactor reactor;
  const Context unstoppable{reactor};
  StopSwitch root{unstoppable};
  std::function<Task<>(Context)> lingers = [this](const Context& context) {
    return linger(context);
  };
  std::string log;
};
