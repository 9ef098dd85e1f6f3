// One headline.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace news {

struct Article {
  std::string title;                     // Plain UTF-8 text, with white space collapsed.
  std::optional<std::string> url;        // Absolute.
  std::optional<std::string> published;  // UTC, as in 2026-03-01T09:30:00Z.

  bool operator==(const Article&) const = default;
};

using Articles = std::vector<Article>;

}  // namespace news
