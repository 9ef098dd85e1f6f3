// Stage 6b: sleep until a socket is ready or a timer is due.
#include "app/search.hpp"
#include "fetch.hpp"
#include "record.hpp"

static void show_progress(Loop& loop, app::Search& search, TimerId& timer) {
  search.draw_progress();
  timer = loop.after(std::chrono::milliseconds{100}, [&] { show_progress(loop, search, timer); });
}

int main(int argc, char** argv) {
  app::Search search{argc, argv, app::Timeout::each_source};
  try {
    Loop loop;
    const auto on_unrecorded = [&](const history::Error& error) { search.complain(error); };
    Recorder recorder{loop, search.history(), on_unrecorded};
    TimerId progress;
    std::size_t finished = 0;
    // run() does not return while a timer is set, so cancel the progress timer at the end.
    const auto finish_one = [&] {
      if (++finished == search.sources().size()) loop.cancel(progress);
    };
    for (const news::Source& source : search.sources()) {
      const auto on_done = [&](news::Articles articles) {
        search.add(source, std::move(articles));
        keep_recording(recorder, search.history().start_insert(source, search.articles(source)));
        finish_one();
      };
      const auto on_error = [&](const net::Error& error) {
        search.add(source, error);
        finish_one();
      };
      fetch(loop, source.request, search.timeout(), on_done, on_error);
    }
    show_progress(loop, search, progress);
    loop.run();
    return search.print_report();
  } catch (const std::exception& error) {
    return search.give_up(error);
  }
}
