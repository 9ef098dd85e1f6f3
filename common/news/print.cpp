// A feed's text is a stranger's, so its control characters never reach the terminal.
#include "news/print.hpp"

#include <fmt/format.h>

#include "terminal/colour.hpp"
#include "terminal/text.hpp"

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

}  // namespace news
