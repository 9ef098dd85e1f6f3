// A source's answer as people and programs read it. The report and the history print alike.
#pragma once

#include <string>

#include "json/json.hpp"
#include "news/article.hpp"

namespace news {

// A heading, and then a line for each article.
std::string as_text(const std::string& name, const Articles& articles, bool in_colour);

json::Value as_json(const Article& article);

}  // namespace news
