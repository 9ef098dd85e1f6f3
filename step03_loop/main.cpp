// Step 3: one loop for any kind of work.
#include "app/search.hpp"
#include "fetch.hpp"
#include "record.hpp"

static void show_progress(Loop& loop, app::Search& search) {
  search.draw_progress();
  if (!loop.is_empty()) loop.add([&] { show_progress(loop, search); });
}

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::whole_run};
  try {
    Loop loop;
    std::vector<std::shared_ptr<Fetcher>> fetchers;
    for (const news::Source& source : search.sources()) {
      fetchers.push_back(fetch(loop, source.request));
    }
    show_progress(loop, search);
    loop.run();

    for (const news::Source& source : search.sources()) {
      search.add(source, fetchers[source.position]->take_articles());
      keep_recording(loop, search.history().start_insert(source, search.articles(source)));
    }
    show_progress(loop, search);
    loop.run();
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
