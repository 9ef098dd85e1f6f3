// Plausible mistakes, one for each switch.
// - shields_the_work: says goodbye after a stop request
// - catches_only_errors: says goodbye after a stop request
// - no_shield: says goodbye after a stop request
// - swallows: passes on the error of the work
// - no_deadline: stops a goodbye that takes too long
// - destroys: waits for a goodbye that it has asked to stop
// - grace_starts_early: counts the grace from the end of the work
// - last_error_wins: prefers the error of the work
// - hides_failed_goodbye: passes on the error of the goodbye
#include "exercise/bug.hpp"
#include "task.hpp"

using namespace std::chrono_literals;

Task<> with_goodbye(Context context, Step work, Step goodbye, Clock::duration grace) {
  const Context shielded{context.reactor, {}};
  const Clock::time_point start = Clock::now();
  std::exception_ptr ending;
  try {
    co_await work(bug("shields_the_work") ? shielded : context);
  } catch (const Stopped&) {
    if (bug("catches_only_errors")) throw;
    ending = std::current_exception();
  } catch (...) {
    if (!bug("swallows")) ending = std::current_exception();
  }
  if (bug("grace_starts_early")) grace -= Clock::now() - start;
  try {
    if (bug("no_deadline")) {
      co_await goodbye(shielded);
    } else if (bug("destroys")) {
      Task<> farewell = goodbye(shielded);
      farewell.start();
      const Clock::time_point end = Clock::now() + grace;
      while (!farewell.is_done() && Clock::now() < end) co_await sleep_for(shielded, 1ms);
      if (!farewell.is_done()) throw net::timeout_error(grace);
      farewell.result();
    } else {
      co_await with_deadline(bug("no_shield") ? context : shielded, grace, goodbye);
    }
  } catch (...) {
    if (bug("last_error_wins") || (!ending && !bug("hides_failed_goodbye"))) throw;
  }
  if (ending) std::rethrow_exception(ending);
}
