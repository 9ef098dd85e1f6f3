// Wrong answers to exercise 6.2, each with the complaint that it must get.
// - runs_the_loop: It ran the loop
// - pauses_first: before attempt 1
// - request_by_reference: Capture a copy
// - callback_by_reference: Capture a copy
// - reports_each_failure: tries again
// - no_retry_after_timeout: tries again
// - sleeps: It waits in sleep_for
// - spins: It is spinning
// - spins_in_next_ticks: It is spinning
// - doubles_early: by 400 ms before attempt 2
// - never_doubles: by 200 ms before attempt 3
// - adds: by 600 ms before attempt 4
// - doubles_the_timeout: The timeout of attempt 2
// - one_too_many: doubles the pause
// - one_too_few: tries again
// - pauses_after_the_last: before it ended
// - retries_all_but_status: does not retry what will not pass
// - one_timer_for_all: lets another fetch go on
// - swallows_callers_bug: lets what either callback throws
// - owns_itself: never freed
#include <thread>

#include "exercise/bug.hpp"
#include "task.hpp"

static void spin_until(Reactor& reactor, Clock::time_point end, const Callback& callback) {
  if (Clock::now() >= end) return callback();
  const auto again = [=, &reactor] { spin_until(reactor, end, callback); };
  bug("spins") ? reactor.future_tick(again) : reactor.next_tick(again);
}

static void pause_for(Reactor& reactor, Clock::duration pause, const Callback& callback) {
  if (bug("sleeps")) {
    std::this_thread::sleep_for(pause);
    return callback();
  }
  if (bug("spins") || bug("spins_in_next_ticks")) {
    return spin_until(reactor, Clock::now() + pause, callback);
  }
  if (bug("owns_itself")) {
    const auto cycle = std::make_shared<Callback>();
    *cycle = [cycle, callback] {};
  }
  static TimerId timer;
  if (bug("one_timer_for_all")) reactor.cancel(timer);
  timer = reactor.after(bug("doubles_early") ? 2 * pause : pause, callback);
}

static bool may_pass(net::ErrorKind kind) {
  if (bug("retries_all_but_status")) return kind != net::ErrorKind::status;
  if (kind == net::ErrorKind::timeout) return !bug("no_retry_after_timeout");
  return kind == net::ErrorKind::connection;
}

static void give_up(const net::Error& error, const OnError& on_error) {
  try {
    on_error(error);
  } catch (...) {
    if (!bug("swallows_callers_bug")) throw;
  }
}

static void attempt(Reactor& reactor, const http::Request& request, Retry retry,
                    Clock::duration first_pause, const OnDone& on_done, const OnError& on_error) {
  const auto retry_later = [=, &reactor, &its_request = request,
                            &its_on_done = on_done](const net::Error& error) {
    const int last = bug("one_too_many") ? 0 : bug("one_too_few") ? 2 : 1;
    if (bug("pauses_after_the_last") && retry.attempts == last) {
      return pause_for(reactor, retry.pause, [=] { on_error(error); });
    }
    if (!may_pass(error.kind()) || retry.attempts <= last) return give_up(error, on_error);
    if (bug("reports_each_failure")) on_error(error);
    Retry next{retry.attempts - 1, 2 * retry.pause, retry.timeout};
    if (bug("never_doubles")) next.pause = retry.pause;
    if (bug("adds")) next.pause = retry.pause + first_pause;
    if (bug("doubles_the_timeout")) next.timeout *= 2;
    pause_for(reactor, retry.pause, [=, &reactor, &its_request, &its_on_done] {
      attempt(reactor, bug("request_by_reference") ? its_request : request, next, first_pause,
              bug("callback_by_reference") ? its_on_done : on_done, on_error);
    });
  };
  fetch(reactor, request, retry.timeout, on_done, retry_later);
}

void fetch_with_retry(Reactor& reactor, const http::Request& request, Retry retry,
                      const OnDone& on_done, const OnError& on_error) {
  if (bug("pauses_first")) {
    return pause_for(reactor, retry.pause, [=, &reactor] {
      attempt(reactor, request, retry, retry.pause, on_done, on_error);
    });
  }
  attempt(reactor, request, retry, retry.pause, on_done, on_error);
  if (bug("runs_the_loop")) reactor.run();
}
