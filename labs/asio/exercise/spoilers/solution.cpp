// Spawn each job, and sleep on a timer that the last one to end cancels.
#include "task.hpp"

// NOLINTBEGIN(clang-analyzer-core.CallAndMessage): it cannot follow a co_await.
awaitable<std::vector<std::string>> when_all(std::vector<awaitable<std::string>> jobs) {
  const auto executor = co_await asio::this_coro::executor;
  asio::steady_timer bell{executor, asio::steady_timer::time_point::max()};
  std::vector<std::string> results(jobs.size());
  std::exception_ptr first_error;
  std::size_t left = jobs.size();
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const auto on_end = [&, i](const std::exception_ptr& error, std::string result) {
      if (!first_error) first_error = error;
      results[i] = std::move(result);
      if (--left == 0) bell.cancel();
    };
    asio::co_spawn(executor, std::move(jobs[i]), on_end);
  }
  boost::system::error_code aborted;  // The cancel shows up here, as an error.
  if (left > 0) co_await bell.async_wait(asio::redirect_error(asio::use_awaitable, aborted));
  if (first_error) std::rethrow_exception(first_error);
  co_return results;
}
// NOLINTEND(clang-analyzer-core.CallAndMessage)
