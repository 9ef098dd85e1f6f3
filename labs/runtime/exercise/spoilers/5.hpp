// Your own runtime, as far as stage 5.
#pragma once

#include "1.hpp"
#include "parts/run_queue.hpp"
#include "parts/stop_switch.hpp"
// Every wait can now be stopped.
#include "parts/condition.hpp"
#include "parts/sleep_and_run.hpp"
// Sockets are as they were in stage 3.
#include "parts/async_socket.hpp"
#include "parts/deadline.hpp"
#include "parts/scope.hpp"
