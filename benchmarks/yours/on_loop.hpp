// The worker that is compiled after a learner's loop.
#pragma once

#include "peers/loop_jobs.hpp"
#include "yours/worker.hpp"

// NOLINTNEXTLINE(misc-definitions-in-headers): it is compiled once, after an answer.
int main(int argc, char** argv) {
  const Contender yours{"yours", bench::chain_job<Reactor>, nullptr, nullptr,
                        bench::timers_job<Reactor>};
  return bench::work([&] { return bench::loop_job(argv[argc - 1], yours); });
}
