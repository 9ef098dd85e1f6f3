// One run of the aggregator, less the part that the course is about: the command line and the
// sources at the start, and the report and the exit status at the end.
#pragma once

#include <chrono>
#include <cstddef>
#include <exception>
#include <functional>
#include <memory>
#include <vector>

#include "history/history.hpp"
#include "net/error.hpp"
#include "news/article.hpp"
#include "news/source.hpp"

namespace app {

class CommandLine;

// What --timeout means to a program.
enum class Timeout {
  whole_run,       // A watchdog thread ends the process.
  sum_of_sources,  // The same, and by default it allows for one source after another.
  each_source,     // The program has timers, and keeps timeout() itself.
};

class Search {
 public:
  // Starts the newsroom if no source is given. On wrong usage, ends the process with status 2.
  Search(int argc, char** argv, Timeout timeout,
         const std::function<void(CommandLine&)>& add_options = {});
  ~Search();

  // Never empty.
  const std::vector<news::Source>& sources() const;
  history::History& history();
  std::chrono::nanoseconds timeout() const;
  std::size_t max_connections() const;
  // Lowers that, if it is higher.
  void limit_connections(std::size_t most);

  // Puts a source's answer in the report.
  void add(const news::Source& source, news::Articles articles);
  void add(const news::Source& source, const net::Error& error,
           trace::Line line = trace::Line::current());
  // Those of its articles that are on the topic.
  const news::Articles& articles(const news::Source& source) const;
  // For a failure that is no source's: it goes to standard error, and makes the exit status 1.
  void complain(const std::exception& error);

  void draw_progress();

  // The two ways to end. Each returns the exit status.
  int print_report();
  int give_up(const std::exception& error, trace::Line line = trace::Line::current());

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace app
