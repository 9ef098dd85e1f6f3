// The whole runtime, in the order of the exercise's stages. The two labs explain it.
#pragma once

#include "coroutines/task.hpp"
// Stage 2.
#include "coroutines/condition.hpp"
#include "coroutines/run_task.hpp"
// Stage 3.
#include "coroutines/async_socket.hpp"
// Stage 4.
#include "cancellation/scope.hpp"
// Stage 5.
#include "cancellation/context.hpp"
#include "cancellation/deadline.hpp"
// Stage 6.
#include "cancellation/host_limit.hpp"
#include "cancellation/queue.hpp"
// Stage 7.
#include "cancellation/run_blocking.hpp"
