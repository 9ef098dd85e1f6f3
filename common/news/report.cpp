// The report as headlines and as JSON, whose form docs/commands.md gives.
#include "news/report.hpp"

#include <fmt/format.h>

#include "news/print.hpp"
#include "news/text.hpp"
#include "terminal/colour.hpp"
#include "terminal/text.hpp"

namespace news {

using terminal::Colour;
using terminal::paint;
using terminal::printable;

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
  ++outcomes_;
}

void Report::add(const Source& source, const net::Error& error) {
  entries_.at(source.position).error = error;
  ++outcomes_;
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
