// An insert on the loop: the database does the work, and writes to a pipe when it has finished.
#include "record.hpp"

void Recorder::record(const news::Source& source, const news::Articles& articles,
                      Loop::Task on_done, OnUnrecorded on_error) {
  const bool was_idle = pending_.empty();
  pending_.push({history_.start_insert(source, articles), std::move(on_done), std::move(on_error)});
  if (was_idle) loop_.watch(history_.fd(), Interest::read, [this] { on_inserts_ended(); });
}

void Recorder::on_inserts_ended() {
  history_.acknowledge();
  for (; !pending_.empty(); pending_.pop()) {
    const Pending& first = pending_.front();
    try {
      if (!first.insert.is_done()) return;
      loop_.add(first.on_done);
    } catch (const history::Error& error) {
      loop_.add([on_error = first.on_error, error] { on_error(error); });
    }
  }
  loop_.unwatch(history_.fd());  // Or run() would wait on it for ever.
}
