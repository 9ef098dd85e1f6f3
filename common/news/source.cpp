// From what a user typed to a request.
#include "news/source.hpp"

#include <stdexcept>

#include "news/text.hpp"
#include "terminal/text.hpp"

namespace news {
namespace {

constexpr std::string_view placeholder = "%s";

http::Url url_for(const std::string& typed, std::string_view topic) {
  const std::string encoded = http::percent_encode(topic);
  std::string url;
  for (std::string_view rest = typed; !rest.empty() && url.size() <= http::max_url_size;) {
    const std::size_t at = std::min(rest.find(placeholder), rest.size());
    url += rest.substr(0, at);
    if (at < rest.size()) url += encoded;
    rest.remove_prefix(std::min(at + placeholder.size(), rest.size()));
  }
  try {
    return http::Url::parse(url);
  } catch (const std::invalid_argument& error) {
    // All before an @ may be a password.
    const std::size_t at_sign = typed.rfind('@');
    const std::string shown = at_sign == std::string::npos ? typed : "..." + typed.substr(at_sign);
    throw std::invalid_argument{"'" + shown.substr(0, 200) + "': " + error.what()};
  }
}

}  // namespace

Listing make_listing(std::string_view name, std::string_view url) {
  if (!terminal::is_utf8(name) || !terminal::is_utf8(url)) {
    throw std::invalid_argument{"the text is not UTF-8"};
  }
  Listing listing{std::string{trimmed(name)}, std::string{trimmed(url)}};
  url_for(listing.url, "topic");
  if (listing.name.empty()) listing.name = listing.url;
  return listing;
}

Listing parse_listing(std::string_view text) {
  const std::size_t equals = text.substr(0, text.find("://")).rfind('=');
  if (equals == std::string_view::npos) return make_listing("", text);
  return make_listing(text.substr(0, equals), text.substr(equals + 1));
}

std::vector<Source> make_sources(const std::vector<Listing>& listings, std::string_view topic) {
  if (!terminal::is_utf8(topic)) throw std::invalid_argument{"the topic is not UTF-8"};
  if (topic.size() > max_topic_size) throw std::invalid_argument{"the topic is over 1,000 bytes"};
  std::vector<Source> sources;
  sources.reserve(listings.size());
  for (const Listing& listing : listings) {
    const std::size_t position = sources.size();
    sources.push_back({position,
                       listing.name,
                       {url_for(listing.url, topic), static_cast<trace::Lane>(position)},
                       listing.url.find(placeholder) != std::string::npos});
  }
  return sources;
}

}  // namespace news
