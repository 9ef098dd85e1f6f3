// The runtime's waits, and ways to stop what was not written for it: a task that takes no Context,
// and, where the standard library has one, a request that comes from a std::stop_token.
#pragma once

#include <version>

#include "coroutines/waits.hpp"
#include "scope.hpp"

#ifdef __cpp_lib_jthread
#include <stop_token>

// Its stop must be requested on the loop's thread.
template <>
inline StopToken::StopToken(const std::stop_token& source) {
  struct Follower : StopState {
    explicit Follower(const std::stop_token& token) : follow{token, [this] { request(); }} {}
    std::stop_callback<Callback> follow;
  };
  if (source.stop_possible()) state = std::make_shared<Follower>(source);
}
#endif
