// A reader for each family of feeds. Each throws std::invalid_argument with the cause.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "http/message.hpp"
#include "news/article.hpp"

namespace news {

Articles read_xml_feed(const http::Response& response);
Articles read_json_feed(const http::Response& response);

// Nothing for a blank link.
std::optional<std::string> absolute_link(std::string_view base, std::string_view link);

}  // namespace news
