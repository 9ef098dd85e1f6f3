// A worker is a process that does one job once, and prints how many seconds that took. So each
// sample starts afresh, a slow one can be stopped, and your Reactor and ours never meet in a
// linker.
#pragma once

#include "peers/contender.hpp"

namespace bench {

// Returns the exit status.
int work(const std::function<Seconds()>& job);

Seconds loop_job(const std::string& name, const Contender& contender);

}  // namespace bench
