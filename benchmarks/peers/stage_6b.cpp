// The timers' job on stage 6b's loop, to show what step 6's heap buys over a map.
#include "loop.hpp"
#include "peers/loop_jobs.hpp"

Contender stage_6b() {
  return {"stage_6b", nullptr, nullptr, nullptr, bench::timers_job<Loop>};
}
