// One search's record in the SQLite history, written a whole source at a time.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "history/error.hpp"
#include "news/article.hpp"
#include "news/source.hpp"

namespace history {

struct Settings {
  // With no file but a delay, the database is in memory. With neither, nothing is recorded.
  std::optional<std::filesystem::path> file;
  // Added to each insert, as a distant database would.
  std::chrono::duration<double, std::milli> delay{0};
  // How long to wait for another program's lock on the file.
  std::chrono::duration<double> patience{10};

  bool is_wanted() const { return file || delay.count() > 0; }
};

// An insert that was started in the background. Copies refer to the same one.
class Insert {
 public:
  // Never blocks. Throws the insert's Error, if it has failed.
  bool is_done() const;

 private:
  friend class History;
  struct State;
  std::shared_ptr<State> state_;
};

// Callers leave out each `line`: the compiler fills it in, so that the replay can show the call.
class History {
 public:
  // Records the search. Throws Error, leaving the file untouched, if it cannot be a history.
  History(const Settings& settings, const std::string& topic);
  // Inserts that have not begun are dropped, and a delay is cut short.
  ~History();

  // Blocks until the articles are committed. Throws Error.
  void insert(const news::Source& source, const news::Articles& articles,
              trace::Line line = trace::Line::current());

  // Returns at once. A helper thread makes these inserts one at a time, in the order started.
  Insert start_insert(const news::Source& source, const news::Articles& articles,
                      trace::Line line = trace::Line::current());

  // Readable from when any started insert ends until acknowledge(). Acknowledge first and ask
  // the inserts afterwards, and none is missed.
  int fd() const;
  void acknowledge();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace history
