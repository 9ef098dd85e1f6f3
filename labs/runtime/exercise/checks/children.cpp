// The coroutines take all by value, so they do not depend on the answer's keeping their functions.
#include "children.hpp"

namespace unblock_checks {
namespace {

Task<> sleep_and_end(Context context, std::string name, Clock::duration delay,
                     const char* trouble) {
  const Belonging local{"  " + name + "'s local"};
  note("  " + name + " begins, and sleeps for " + std::to_string(delay / 1ms) + " ms");
  co_await sleep_for(context, delay);
  if (trouble != nullptr) raise("  " + name, trouble);
  note("  " + name + " ends");
}

Task<> stop_slowly(Context context, Context shield, std::string name, const char* trouble) {
  const Belonging local{"  " + name + "'s local"};
  note("  " + name + " begins, and sleeps for an hour");
  std::exception_ptr error;
  try {
    co_await sleep_for(context, 1h);
  } catch (...) {
    error = std::current_exception();
  }
  note("  " + name + " is stopped, and takes 30 ms to tidy up");
  co_await sleep_for(shield, 30ms);
  if (trouble != nullptr) raise("  " + name, trouble);
  note("  " + name + " has tidied up");
  if (error) std::rethrow_exception(error);
}

Task<> start_each(Scope scope, std::vector<Job<>> children) {
  for (Job<>& child : children) scope.start(std::move(child));
  co_return;
}

}  // namespace

Job<> sleeper(const std::string& name, Clock::duration delay, const char* trouble) {
  return [=](const Context& context) { return sleep_and_end(context, name, delay, trouble); };
}

Job<> deaf_sleeper(Scene& scene, const std::string& name, Clock::duration delay,
                   const char* trouble) {
  return
      [=, &scene](const Context&) { return sleep_and_end(scene.context(), name, delay, trouble); };
}

Job<> slow_to_stop(Scene& scene, const std::string& name, const char* trouble) {
  return [=, &scene](const Context& context) {
    return stop_slowly(context, scene.context(), name, trouble);
  };
}

Task<> scope_of(const Context& context, std::vector<Job<>> children) {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of a std::function
  return with_scope(context, [children = std::move(children)](Scope scope) {
    return start_each(scope, children);
  });
}

}  // namespace unblock_checks
