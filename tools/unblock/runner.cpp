// The sources go to the program in a file, and its figures come back in one.
#include "runner.hpp"

#include <atomic>
#include <csignal>

#include "scope/at_exit.hpp"

#include <fmt/format.h>

#include "terminal/text.hpp"

namespace {

std::string as_attribute(std::string_view text) {
  std::string escaped;
  for (const char c : terminal::printable(text)) {
    escaped += c == '&' || c == '<' || c == '"' ? fmt::format("&#{};", int{c}) : std::string{c};
  }
  return escaped;
}

// OPML rather than NAME=URL, which cannot hold every name.
std::string as_opml(const std::vector<news::Listing>& sources) {
  std::string opml = "<opml><body>\n";
  for (const news::Listing& source : sources) {
    opml += fmt::format("<outline text=\"{}\" xmlUrl=\"{}\"/>\n", as_attribute(source.name),
                        as_attribute(source.url));
  }
  return opml + "</body></opml>\n";
}

}  // namespace

std::string step_program(int step) {
  if (step == own_loop) return "loop_mine";
  if (step == own_runtime) return "runtime_mine";
  return fmt::format("step0{}_{}", step, step_names.at(step - 1));
}

std::string Result::complaint() const {
  if (!outcome.err.empty()) {
    return terminal::printable(outcome.err.substr(0, outcome.err.find('\n')));
  }
  if (!stats) return fmt::format("it ended with status {}", outcome.status);
  return fmt::format("{} of {} sources failed, the first with a {} error",
                     stats->sources - stats->reported, stats->sources, stats->error);
}

Runner::Runner(const std::vector<news::Listing>& sources)
    : list_{scratch_.write("sources.opml", as_opml(sources))} {}

static std::atomic<const process::Child*> running = nullptr;

void Runner::interrupt() {
  if (const process::Child* child = running) child->signal(SIGKILL);
}

Result Runner::run(const std::filesystem::path& program,
                   const std::vector<std::string>& options) const {
  const std::filesystem::path stats = scratch_.path() / "stats.json";
  std::filesystem::remove(stats);
  process::Command command{{program, "--json", "--sources", list_, "--stats", stats}};
  command.words.insert(command.words.end(), options.begin(), options.end());
  process::Child child{command};
  running = &child;
  const AtExit forget{[] { running = nullptr; }};
  Result result{child.finish(), {}};
  result.stats = app::read_stats(stats);
  return result;
}
