// The aggregator, with threads and no loop.
#include <deque>
#include <mutex>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "background/lookup.hpp"
#include "fetch.hpp"
#include "http/spare_memory.hpp"
#include "shared/source_queue.hpp"
#include "thread.hpp"

namespace {

struct Run {
  app::Search& search;
  SourceQueue sources{search};
  std::mutex search_mutex{};
  std::mutex history_mutex{};  // Apart, so that a slow insert holds up only other inserts.
};

void search_one(Run& run, const news::Source& source) {
  try {
    news::Articles articles = fetch_within(source.request, run.search.timeout());
    {
      const std::lock_guard lock{run.search_mutex};
      run.search.add(source, std::move(articles));
    }
    const std::lock_guard lock{run.history_mutex};
    run.search.history().insert(source, run.search.articles(source));
  } catch (const net::Error& error) {
    const std::lock_guard lock{run.search_mutex};
    run.search.add(source, error);
  } catch (const history::Error& error) {
    const std::lock_guard lock{run.search_mutex};
    run.search.complain(error);
  }
}

void work(Run& run) {
  while (const news::Source* source = run.sources.take()) search_one(run, *source);
}

void show_progress_until(std::future<void>& outcome, Run& run) {
  constexpr std::chrono::milliseconds interval{100};
  const trace::Asleep asleep{"future::wait_for"};
  while (outcome.wait_for(interval) == std::future_status::timeout) {
    const std::lock_guard lock{run.search_mutex};
    run.search.draw_progress();
  }
}

void search_all(Run& run) {
  // This gives the lookups a helper thread, before the workers have taken all that there are.
  const background::Lookup first_lookup{{"localhost"}};
  std::deque<Thread> workers;
  try {
    while (workers.size() < run.sources.workers()) {
      // Stacks must not take the memory that the feeds need: one of the largest, and a MiB each.
      http::check_room_for(http::max_body + (workers.size() << 20));
      workers.emplace_back([&] { work(run); });
    }
  } catch (const std::exception&) {
    if (workers.empty()) work(run);  // Otherwise, those that have started take all the sources.
  }
  for (Thread& worker : workers) {
    show_progress_until(worker.outcome(), run);
    worker.outcome().get();
  }
}

}  // namespace

int main(int argc, char** argv) {
#ifdef __GLIBC__
  ::mallopt(M_ARENA_MAX, 1);  // Or threads get heaps of their own, and hoard what they have freed.
#endif
  app::Search search{argc, argv, app::Timeout::each_source};
  try {
    Run run{search};
    search_all(run);
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
