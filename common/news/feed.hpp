// From a reply to its articles, whether it is RSS, Atom or JSON Feed.
#pragma once

#include "http/message.hpp"
#include "news/article.hpp"

namespace news {

// The articles in the feed's order. Throws a net::Error of the kind `feed` or `limit`.
Articles read_feed(const http::Response& response);

// Its readers, one for each family of feeds. They throw std::invalid_argument with the cause.
Articles read_xml_feed(const http::Response& response);
Articles read_json_feed(const http::Response& response);

}  // namespace news
