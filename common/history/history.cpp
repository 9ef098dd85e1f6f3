// A pool of one thread for the inserts, and the one pipe by which it says that any has ended.
#include "history/history.hpp"

#include <atomic>
#include <future>

#include "background/pool.hpp"
#include "history/writer.hpp"
#include "net/pipe.hpp"
#include "trace/trace.hpp"

namespace history {

struct Insert::State {
  std::optional<std::string> failure;
  std::atomic<bool> is_done = false;  // The main thread reads the failure only after this.
};

bool Insert::is_done() const {
  if (!state_->is_done) return false;
  if (state_->failure) throw Error{*state_->failure};
  return true;
}

struct History::State {
  // Returns the cause, if it fails.
  std::optional<std::string> write(trace::Lane lane, const std::string& source,
                                   const news::Articles& articles, trace::Line line) {
    trace::enter(lane, trace::Phase::recording, line);
    std::optional<std::string> failure;
    try {
      // This is the delay, which closing the history cuts short.
      if (closed.wait_for(delay) == std::future_status::timeout) writer->insert(source, articles);
    } catch (const Error& error) {
      failure = error.what();
    }
    trace::enter(lane, trace::Phase::idle, line);
    return failure;
  }

  // The pipe holds one byte at most, so it cannot fill, even if nobody ever reads it.
  void end(Insert::State& insert) {
    insert.is_done = true;
    if (!is_signalled.exchange(true)) pipe.signal();
  }

  std::optional<Writer> writer;
  std::chrono::nanoseconds delay{};
  net::Pipe pipe;
  std::atomic<bool> is_signalled = false;
  std::promise<void> closing;
  std::future<void> closed = closing.get_future();
  background::Pool helper{1};
};

History::History(const Settings& settings, const std::string& topic)
    : state_{std::make_unique<State>()} {
  state_->delay = std::chrono::ceil<std::chrono::nanoseconds>(settings.delay);
  if (settings.is_wanted()) state_->writer.emplace(settings, topic);
}

History::~History() {
  state_->closing.set_value();
  state_->helper.finish();
}

void History::insert(const news::Source& source, const news::Articles& articles, trace::Line line) {
  if (!state_->writer) return;
  trace::turn_to(source.request.lane);
  trace::did(source.request.lane, "started its insert", 0, line);
  const trace::Asleep asleep{"the insert", -1, line};
  if (const auto failure = state_->write(source.request.lane, source.name, articles, line)) {
    throw Error{*failure};
  }
}

Insert History::start_insert(const news::Source& source, const news::Articles& articles,
                             trace::Line line) {
  Insert insert;
  insert.state_ = std::make_shared<Insert::State>();
  trace::turn_to(source.request.lane);
  if (!state_->writer) {
    state_->end(*insert.state_);
    return insert;
  }
  trace::did(source.request.lane, "started its insert", 0, line);
  state_->helper.post([&state = *state_, lane = source.request.lane, name = source.name, articles,
                       line, outcome = insert.state_] {
    outcome->failure = state.write(lane, name, articles, line);
    state.end(*outcome);
  });
  return insert;
}

int History::fd() const {
  return state_->pipe.reader.get();
}

void History::acknowledge() {
  char byte = 0;
  if (state_->is_signalled && ::read(fd(), &byte, 1) == 1) state_->is_signalled = false;
}

}  // namespace history
