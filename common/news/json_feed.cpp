// JSON Feed 1 and 1.1.
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "news/date.hpp"
#include "news/feed_formats.hpp"
#include "news/text.hpp"

namespace news {
namespace {

using nlohmann::json;

// Empty if it is missing or is not a string.
std::string_view text_of(const json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || !found->is_string()) return "";
  return found->get_ref<const std::string&>();
}

json parse(const std::string& body) {
  try {
    return json::parse(body);
  } catch (const json::parse_error& error) {
    throw std::invalid_argument{"its JSON is broken at byte " + std::to_string(error.byte)};
  } catch (const json::out_of_range&) {
    throw std::invalid_argument{"its JSON has a number that is too large"};
  }
}

}  // namespace

Articles read_json_feed(const http::Response& response) {
  const json feed = parse(response.body);
  const auto items = feed.find("items");
  if (text_of(feed, "version").find("jsonfeed.org") == std::string_view::npos ||
      items == feed.end() || !items->is_array()) {
    throw std::invalid_argument{"it is JSON, but lacks JSON Feed's version or items"};
  }
  const std::string base = response.url.text();
  Articles articles;
  for (const json& item : *items) {
    if (!item.is_object()) continue;
    Article article{collapsed(text_of(item, "title")), absolute_link(base, text_of(item, "url")),
                    read_date(text_of(item, "date_published"))};
    if (!article.published) article.published = read_date(text_of(item, "date_modified"));
    articles.push_back(std::move(article));
  }
  return articles;
}

}  // namespace news
