// Step 4: say what is to happen when the articles come.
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
    for (const news::Source& source : search.sources()) {
      const auto on_done = [&](news::Articles articles) {
        search.add(source, std::move(articles));
        keep_recording(loop, search.history().start_insert(source, search.articles(source)));
      };
      fetch(loop, source.request, on_done);
    }
    show_progress(loop, search);
    loop.run();
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
