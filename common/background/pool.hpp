// Threads for calls that can only block.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace background {

// A thread starts when there is work for it. None is ever joined, since one that is stuck in
// getaddrinfo must not hold up the program's exit. A job may therefore outlive the pool, so either
// it must own all that it uses, or the pool's owner must call finish().
class Pool {
 public:
  explicit Pool(std::size_t max_threads);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  // Jobs that have not begun are dropped.
  ~Pool();

  // If the system has no more threads to give, the job waits for one of those that there are.
  // Throws net::Error if there is none.
  void post(std::function<void()> job);
  // Begins no more jobs, and waits for those that have begun.
  void finish();

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace background
