// Collects one feed's articles, whatever its format, and keeps the limits on them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "news/article.hpp"

namespace news {

// Each function throws OverLimit.
class Collector {
 public:
  // Nothing for a link that is blank, or cannot be resolved.
  std::optional<std::string> absolute_link(std::string_view base, std::string_view link);
  // Call it before tidying a title, so that one which is too long costs no work.
  void count_title(std::string_view as_written);
  void add(Article article);

  bool is_empty() const { return articles_.empty(); }
  // Throws std::bad_alloc unless there is memory to spare for recording and printing them.
  Articles take();

 private:
  Articles articles_;
  std::size_t bytes_resolved_ = 0;
  std::size_t bytes_kept_ = 0;
};

bool is_web_address(std::string_view link);

}  // namespace news
