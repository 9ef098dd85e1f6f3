// The report as headlines and as JSON, whose form docs/commands.md gives.
#include "news/report.hpp"

#include <fmt/format.h>

#include "news/text.hpp"
#include "terminal/terminal.hpp"

namespace news {

using terminal::Colour;
using terminal::paint;
using terminal::printable;

std::string as_text(const std::string& name, const Articles& articles, bool in_colour) {
  std::string text = paint(printable(name), Colour::bold, in_colour);
  text += articles.empty() ? ": no articles\n" : "\n";
  for (const Article& article : articles) {
    const std::string day = printable(article.published.value_or("").substr(0, 10));
    text += fmt::format("  {}  {}\n", paint(fmt::format("{:10}", day), Colour::dim, in_colour),
                        article.title.empty() ? "(no title)" : printable(article.title));
  }
  return text;
}

json::Value as_json(const Article& article) {
  return json::object(
      {{"title", article.title}, {"url", article.url}, {"published", article.published}});
}

Report::Report(std::string topic, const std::vector<Source>& sources) : topic_{std::move(topic)} {
  entries_.reserve(sources.size());
  for (const Source& source : sources) entries_.push_back({source.name, {}, {}});
}

void Report::add(const Source& source, Articles articles) {
  if (!source.can_search && !topic_.empty()) {
    std::erase_if(articles, [topic = folded(collapsed(topic_))](const Article& article) {
      return folded(article.title).find(topic) == std::string::npos;
    });
  }
  articles.shrink_to_fit();
  entries_.at(source.position).articles = std::move(articles);
  ++heard_;
}

void Report::add(const Source& source, const net::Error& error) {
  entries_.at(source.position).error = error;
  ++heard_;
}

void Report::print_json(const Print& print) const {
  print(R"({"topic":)" + json::dump(topic_) + R"(,"sources":[)");
  for (const Entry& entry : entries_) {
    print(&entry == entries_.data() ? "\n" : ",\n");
    if (const auto& error = entry.error) {
      const json::Value why =
          json::object({{"kind", name_of(error->kind())}, {"message", error->what()}});
      print(dump(json::object({{"name", entry.name}, {"error", why}})));
      continue;
    }
    print(R"({"name":)" + json::dump(entry.name) + R"(,"articles":[)");
    for (const Article& article : entry.articles) {
      if (&article != entry.articles.data()) print(",");
      print(dump(as_json(article)));
    }
    print("]}");
  }
  print("\n]}\n");
}

void Report::print_headlines(const Print& print, bool in_colour) const {
  for (const Entry& entry : entries_) {
    if (const auto& error = entry.error) {
      print(fmt::format("{}\n  {}: {}\n", paint(printable(entry.name), Colour::bold, in_colour),
                        paint(name_of(error->kind()), Colour::red, in_colour),
                        printable(error->what())));
    } else {
      print(as_text(entry.name, entry.articles, in_colour));
    }
  }
}

}  // namespace news
