// A source's answer as people and programs read it. The report and the history print alike.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "news/article.hpp"

namespace news {

// A heading, and then a line for each article.
std::string as_text(const std::string& name, const Articles& articles, bool in_colour);

nlohmann::ordered_json as_json(const std::string& name, const Articles& articles);
// On one line. What is not UTF-8 is replaced, and every control character is escaped.
std::string dump(const nlohmann::ordered_json& value);

}  // namespace news
