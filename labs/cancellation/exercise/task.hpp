// What the cancellation lab's exercise asks for.
#pragma once

#include <functional>
#include <unblock/runtime.hpp>

using namespace unblock;

using Step = std::function<Task<>(Context)>;

// Runs `work`, and then `goodbye`, however the work has ended. No stop request from `context`
// reaches the goodbye, but it is asked to stop when it has had `grace`.
// Throws what the work threw. If that was nothing, throws what the goodbye threw, or its timeout.
Task<> with_goodbye(Context context, Step work, Step goodbye, Clock::duration grace);
