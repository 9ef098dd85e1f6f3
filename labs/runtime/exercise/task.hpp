// What your runtime is given: a loop, and some plumbing.
#pragma once

// The checks precompile these. They are included here so that an answer that relies on them also
// compiles in the other programs.
#include <coroutine>
#include <deque>
#include <future>
#include <list>
#include <set>
#include <thread>

#include "chat_limits.hpp"     // For stage 8.
#include "net/descriptor.hpp"  // net::Descriptor closes a descriptor, once.
#include "net/error.hpp"       // net::Error, net::connection_error and net::timeout_error.
#include "net/pipe.hpp"        // net::Pipe.
#include "reactor.hpp"         // Reactor, TimerId, Callback, Clock and Interest.
#include "scope/at_exit.hpp"   // AtExit calls a function when it is destroyed.
