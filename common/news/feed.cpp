// Chooses a reader by the body itself, because servers' Content-Types are so often wrong.
#include "news/feed.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>

#include "net/error.hpp"
#include "news/limits.hpp"
#include "news/text.hpp"

namespace news {
namespace {

// This only chooses the words of an error, so a guess from the start of the body is enough.
bool is_web_page(std::string_view body) {
  constexpr auto npos = std::string::npos;
  std::string start = lower_case(collapsed(body.substr(0, 65536)));
  std::erase(start, '\0');  // So that UTF-16 looks like ASCII.
  const auto tag = std::adjacent_find(start.begin(), start.end(), [](char one, char next) {
    return one == '<' && is_letter(next);
  });
  const std::string_view rest{tag == start.end() ? tag : tag + 1, start.end()};
  const std::string_view name = rest.substr(0, rest.find_first_of(" />"));
  if (is_one_of(name, {"rss", "feed", "rdf:rdf"})) return false;
  return start.find("<!doctype html") != npos || start.find("<html") != npos ||
         is_one_of(name, {"head", "body", "title", "meta",   "link",  "script", "style",
                          "div",  "span", "p",     "a",      "b",     "br",     "h1",
                          "h2",   "h3",   "pre",   "center", "table", "form"});
}

}  // namespace

Articles read_feed(const http::Response& response) {
  std::string_view body = response.body;
  if (body.starts_with(byte_order_mark)) body.remove_prefix(byte_order_mark.size());
  const bool is_json = trimmed(body).starts_with('{');
  try {
    if (trimmed(body).empty()) throw std::invalid_argument{"it is empty"};
    return is_json ? read_json_feed(response) : read_xml_feed(response);
  } catch (const std::invalid_argument& error) {
    using namespace std::string_literals;
    const bool is_page = !is_json && is_web_page(body);
    if (!is_page && dynamic_cast<const OverLimit*>(&error) != nullptr) {
      throw net::Error{net::ErrorKind::limit, "the feed is too much to read: "s + error.what()};
    }
    throw net::Error{net::ErrorKind::feed,
                     "the body is not a feed: "s + (is_page ? "it is a web page" : error.what())};
  } catch (const std::bad_alloc&) {
    throw net::Error{net::ErrorKind::limit, "there is not enough memory to read the feed"};
  }
}

}  // namespace news
