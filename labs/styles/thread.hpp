// A thread with a small stack. The standard one cannot choose, and usually gets 8 MiB.
#pragma once

#include <pthread.h>

#include <functional>
#include <future>
#include <system_error>

class Thread {
 public:
  // Throws std::system_error if the system has no room for another.
  explicit Thread(const std::function<void()>& work) : work_{work} {
    pthread_attr_t attributes;
    ::pthread_attr_init(&attributes);
    ::pthread_attr_setstacksize(&attributes, stack_size);
    const int error = ::pthread_create(&id_, &attributes, call, &work_);
    ::pthread_attr_destroy(&attributes);
    if (error != 0) throw std::system_error{error, std::generic_category(), "pthread_create"};
  }
  Thread(const Thread&) = delete;
  ~Thread() { ::pthread_join(id_, nullptr); }

  // Ready when the work has ended, with whatever it threw.
  std::future<void>& outcome() { return outcome_; }

 private:
  // All of a stack counts against a limit on memory, whether or not it is used.
  static constexpr std::size_t stack_size = std::size_t{512} << 10;

  static void* call(void* work) {
    (*static_cast<std::packaged_task<void()>*>(work))();
    return nullptr;
  }

  std::packaged_task<void()> work_;
  std::future<void> outcome_ = work_.get_future();
  pthread_t id_{};
};
