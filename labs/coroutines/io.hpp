// Step 1's blocking calls, as tasks on our runtime. They throw net::Error, or Stopped.
#pragma once

#include "async_socket.hpp"
#include "cancellation/deadline.hpp"
// Last, because it is written in the types above.
#include "coroutines/fetch.hpp"
