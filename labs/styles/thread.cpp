// All of a stack counts against a limit on memory, whether or not it is used.
#include "thread.hpp"

#include <system_error>

constexpr std::size_t stack_size = std::size_t{512} << 10;

static void* call(void* work) {
  (*static_cast<std::packaged_task<void()>*>(work))();
  return nullptr;
}

Thread::Thread(const std::function<void()>& work) : work_{work} {
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, stack_size);
  const int error = ::pthread_create(&id_, &attributes, call, &work_);
  ::pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error{error, std::generic_category(), "pthread_create"};
}
