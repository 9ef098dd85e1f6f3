// Step 1's blocking calls, as tasks on our runtime. They throw net::Error, or Stopped.
#pragma once

#include "async_socket.hpp"
#include "cancellation/deadline.hpp"
// It uses those.
#include "coroutines/fetch.hpp"
