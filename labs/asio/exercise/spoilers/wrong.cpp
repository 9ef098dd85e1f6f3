// Plausible wrong answers, and the check that catches each.
// - one_by_one: starts every job before any ends
// - order_of_ending: gives the results in the order of the jobs
// - waits_for_none: no jobs give no results
// - loses_errors: throws the first failure
// - last_error: throws the first failure
// - leaves_early: waits for the others after a failure
#include <chrono>
#include <memory>

#include "exercise/bug.hpp"
#include "task.hpp"

awaitable<std::vector<std::string>> when_all(std::vector<awaitable<std::string>> jobs) {
  // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it cannot follow a co_await.
  const auto executor = co_await asio::this_coro::executor;
  struct State {
    asio::steady_timer bell;
    std::vector<std::string> results;
    std::exception_ptr error = {};
    std::size_t ended = 0;
  };
  const std::size_t count = jobs.size();
  const auto state = std::make_shared<State>(
      State{asio::steady_timer{executor, std::chrono::hours{1}}, std::vector<std::string>(count)});
  for (std::size_t i = 0; i < count; ++i) {
    if (bug("one_by_one")) {
      state->results[state->ended++] = co_await std::move(jobs[i]);
      continue;
    }
    const auto on_end = [=](const std::exception_ptr& error, std::string result) {
      if (error && (!state->error || bug("last_error"))) state->error = error;
      state->results[bug("order_of_ending") ? state->ended : i] = std::move(result);
      if (++state->ended == count || (error && bug("leaves_early"))) state->bell.cancel();
    };
    asio::co_spawn(executor, std::move(jobs[i]), on_end);
  }
  boost::system::error_code aborted;
  if (state->ended < count || (count == 0 && bug("waits_for_none"))) {
    co_await state->bell.async_wait(asio::redirect_error(asio::use_awaitable, aborted));
  }
  if (state->error && !bug("loses_errors")) std::rethrow_exception(state->error);
  co_return state->results;
}
