// The whole runtime. README.md has its promises, and the order in which to read it.
#pragma once

#include "runtime/async_socket.hpp"
#include "runtime/deadline.hpp"
#include "runtime/first_of.hpp"
#include "runtime/host_limit.hpp"
#include "runtime/input.hpp"
#include "runtime/queue.hpp"
#include "runtime/run_task.hpp"
#include "runtime/scope.hpp"
#include "runtime/tcp.hpp"
#include "runtime/thread_pool.hpp"
#include "runtime/wait_for_signal.hpp"
#if __has_include("poller.hpp")  // Our reactor takes a poller. A loop of your own need not.
#include "runtime/best_poller.hpp"
#endif
