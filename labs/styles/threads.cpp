// For comparison: step 1's blocking fetch, with a thread for each source.
#include <cstdlib>
#include <future>
#include <thread>

#include "app/search.hpp"
#include "step01_blocking/fetch.hpp"

using Clock = std::chrono::steady_clock;

// A shutdown() of the socket would wake a blocked recv(). But step 1's fetch keeps its socket to
// itself, and nothing wakes a name lookup.
static std::future<news::Articles> start(const http::Request& request) {
  std::packaged_task<news::Articles()> task{[request] { return fetch(request); }};
  std::future<news::Articles> answer = task.get_future();
  std::thread{std::move(task)}.detach();  // We have no way to wake it, so a join might hang.
  return answer;
}

static void search_one(app::Search& search, const news::Source& source,
                       std::future<news::Articles>& answer, Clock::time_point deadline) {
  try {
    if (answer.wait_until(deadline) == std::future_status::timeout) {
      throw net::timeout_error(search.timeout());  // The thread and its socket are left behind.
    }
    search.add(source, answer.get());
    search.history().insert(source, search.articles(source));
  } catch (const net::Error& error) {
    search.add(source, error);
  } catch (const history::Error& error) {
    search.complain(error);
  }
}

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::each_source};
  const Clock::time_point deadline = Clock::now() + search.timeout();
  std::vector<std::future<news::Articles>> answers;
  for (const news::Source& source : search.sources()) answers.push_back(start(source.request));
  for (const news::Source& source : search.sources()) {
    search_one(search, source, answers[source.position], deadline);
  }
  std::_Exit(search.print_report());  // Skips destructors: a thread may still be running.
}
