// Reading a history back.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "history/error.hpp"
#include "news/article.hpp"

namespace history {

struct RecordedSource {
  std::string name;
  news::Articles articles;
};

struct RecordedSearch {
  std::int64_t id = 0;
  std::string topic;
  std::string searched_at;
  std::optional<std::string> job_id;
  std::vector<RecordedSource> sources;  // In the order in which they were recorded.
};

// Oldest first. Throws Error, and never creates the file.
std::vector<RecordedSearch> read_history(const std::filesystem::path& file);

}  // namespace history
