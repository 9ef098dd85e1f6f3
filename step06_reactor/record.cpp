// An insert on the reactor: the database does the work, and writes to a pipe when it has finished.
#include "record.hpp"

void Recorder::record(const news::Source& source, const news::Articles& articles, Callback on_done,
                      OnUnrecorded on_error) {
  const bool was_idle = pending_.empty();
  pending_.push({history_.start_insert(source, articles), std::move(on_done), std::move(on_error)});
  if (was_idle) reactor_.watch(history_.fd(), Interest::read, [this] { on_inserts_ended(); });
}

void Recorder::on_inserts_ended() {
  history_.acknowledge();
  for (; !pending_.empty(); pending_.pop()) {
    const Pending& first = pending_.front();
    try {
      if (!first.insert.is_done()) return;
      reactor_.next_tick(first.on_done);
    } catch (const history::Error& error) {
      reactor_.next_tick([on_error = first.on_error, error] { on_error(error); });
    }
  }
  reactor_.unwatch(history_.fd());  // Or run() would wait on it for ever.
}
