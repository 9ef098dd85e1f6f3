// Your own runtime, as far as stage 5. From here on, it is the labs' own.
#pragma once

#include "cancellation/deadline.hpp"
#include "cancellation/scope.hpp"
#include "coroutines/async_socket.hpp"
#include "coroutines/run_task.hpp"
