// `unblock history`: prints what a history file holds.
#include <fmt/format.h>
#include <unistd.h>

#include "app/command_line.hpp"
#include "commands.hpp"
#include "history/reader.hpp"
#include "news/print.hpp"
#include "terminal/colour.hpp"
#include "terminal/text.hpp"

namespace {

using Searches = std::vector<history::RecordedSearch>;

void print_json(const Searches& searches) {
  fmt::print(R"({{"searches":[)");
  for (const history::RecordedSearch& search : searches) {
    json::Value sources = json::array();
    for (const auto& [name, articles] : search.sources) {
      json::Value list = json::array();
      for (const news::Article& article : articles) list.append(news::as_json(article));
      sources.append(json::object({{"name", name}, {"articles", list}}));
    }
    const json::Value entry = json::object({{"id", search.id},
                                            {"topic", search.topic},
                                            {"searched_at", search.searched_at},
                                            {"job_id", search.job_id},
                                            {"sources", sources}});
    fmt::print("{}\n{}", &search == searches.data() ? "" : ",", dump(entry));
  }
  fmt::print("\n]}}\n");
}

void print_text(const Searches& searches) {
  const bool in_colour = terminal::wants_colour(STDOUT_FILENO);
  if (searches.empty()) fmt::print("No search has been recorded.\n");
  for (const history::RecordedSearch& search : searches) {
    const std::string heading =
        fmt::format("== Search {}, at {}: {}", search.id, search.searched_at,
                    search.topic.empty() ? "(no topic)" : search.topic);
    fmt::print("{}{}\n", &search == searches.data() ? "" : "\n", terminal::printable(heading));
    for (const auto& [name, articles] : search.sources) {
      fmt::print("{}", news::as_text(name, articles, in_colour));
    }
  }
}

}  // namespace

int history_command(const Invocation& invocation) {
  std::string file;
  bool as_json = false;
  app::CommandLine command_line{"unblock history",
                                "Prints the searches that a history file holds."};
  command_line.option("FILE", "", "What --history wrote",
                      [&](const std::string& name) { file = name; });
  command_line.require("FILE");
  command_line.flag("--json", as_json, "Print them as JSON");
  command_line.parse(invocation.argc, invocation.argv);
  try {
    const auto print = as_json ? print_json : print_text;
    print(history::read_history(file));
  } catch (const history::Error& error) {
    command_line.refuse(error.what());
  }
  return 0;
}
