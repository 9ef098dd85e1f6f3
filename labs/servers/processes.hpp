// Worker processes, for the models that fork.
#pragma once

#include <sys/types.h>

#include "service.hpp"

// Runs `body` in a copy of this process, which then ends. Returns its id, or -1 if fork fails.
pid_t fork_worker(const Callback& body);

// Keeps `service.workers` processes running `body`, until the server is to stop and all have ended.
void keep_workers(const Service& service, const Callback& body);
