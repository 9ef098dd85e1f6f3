// JSON Feed 1 and 1.1.
#include <stdexcept>

#include "http/spare_memory.hpp"
#include "json/json.hpp"
#include "news/collector.hpp"
#include "news/date.hpp"
#include "news/feed.hpp"
#include "news/limits.hpp"
#include "news/text.hpp"

namespace news {
namespace {

// Returns the outermost object, without what follows it. Checks the limits on the way, since
// Jansson would build the whole tree first.
std::string_view root_object(std::string_view json) {
  std::size_t depth = 0;
  std::size_t values = 0;
  bool is_in_string = false;
  for (std::size_t at = 0; at < json.size(); ++at) {
    const char c = json[at];
    if (c == '"') {
      is_in_string = !is_in_string;
    } else if (is_in_string) {
      if (c == '\\') ++at;
    } else if (c == ',' || c == '{' || c == '[') {
      limits::nodes.check(++values);
      if (c != ',') limits::depth.check(++depth);
    } else if ((c == '}' || c == ']') && --depth == 0) {
      json = json.substr(0, at + 1);
    }
  }
  // When Jansson runs out of memory it reads on, slowly and wrongly. So first make sure of the
  // most that it could need.
  http::check_room_for(4 * json.size() + 300 * values);
  return json;
}

}  // namespace

Articles read_json_feed(const http::Response& response) {
  const json::Value feed = json::parse(root_object(response.body));
  if (feed["version"].text().find("jsonfeed.org") == std::string_view::npos ||
      !feed["items"].is_array()) {
    throw std::invalid_argument{"it is JSON, but lacks JSON Feed's version or items"};
  }
  const std::string base = response.url.text();
  Collector collector;
  for (const json::Value& item : feed["items"].elements()) {
    if (!item.is_object()) continue;
    collector.count_title(item["title"].text());
    Article article{collapsed(item["title"].text()),
                    collector.absolute_link(base, item["url"].text()),
                    read_date(item["date_published"].text())};
    if (!article.published) article.published = read_date(item["date_modified"].text());
    collector.add(std::move(article));
  }
  return collector.take();
}

}  // namespace news
