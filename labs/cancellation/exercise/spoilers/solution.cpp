// A solution to the cancellation lab's exercise.
#include "task.hpp"

Task<> with_goodbye(Context context, Step work, Step goodbye, Clock::duration grace) {
  std::exception_ptr ending;
  try {
    co_await work(context);
  } catch (...) {
    ending = std::current_exception();
  }
  try {
    co_await with_deadline(shield(context), grace, goodbye);
  } catch (...) {
    if (!ending) throw;
  }
  if (ending) std::rethrow_exception(ending);
}
