// Chooses a reader by the body itself, because servers' Content-Types are so often wrong.
#include "news/feed.hpp"

#include <stdexcept>

#include "net/error.hpp"
#include "news/feed_formats.hpp"
#include "news/text.hpp"

namespace news {

Articles read_feed(const http::Response& response) {
  std::string_view body = response.body;
  if (body.starts_with(byte_order_mark)) body.remove_prefix(byte_order_mark.size());
  try {
    return trimmed(body).starts_with('{') ? read_json_feed(response) : read_xml_feed(response);
  } catch (const std::invalid_argument& error) {
    const bool is_page = lower_case(trimmed(body).substr(0, 14)) == "<!doctype html";
    throw net::Error{net::ErrorKind::feed, std::string{"the body is not a feed: "} +
                                               (is_page ? "it is a web page" : error.what())};
  }
}

std::optional<std::string> absolute_link(std::string_view base, std::string_view link) {
  link = trimmed(link);
  return link.empty() ? std::nullopt : http::resolve(base, link);
}

}  // namespace news
