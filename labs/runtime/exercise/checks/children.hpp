// Children for a scope, and work for a deadline. Each has a local, "NAME's local".
#pragma once

#include <vector>

#include "scene.hpp"

namespace unblock_checks {

// Sleeps with the context that it is given. Then it notes "NAME ends", or throws the trouble.
Job<> sleeper(const std::string& name, Clock::duration delay, const char* trouble = nullptr);
// The same, but with a context of its own, so that a stop request does not reach it.
Job<> deaf_sleeper(Scene& scene, const std::string& name, Clock::duration delay,
                   const char* trouble = nullptr);
// Sleeps until it is stopped, and takes 30 ms to tidy up. Then it throws the trouble, or Stopped.
Job<> slow_to_stop(Scene& scene, const std::string& name, const char* trouble = nullptr);

// A scope whose body starts these, and returns.
Task<> scope_of(const Context& context, std::vector<Job<>> children);

}  // namespace unblock_checks
