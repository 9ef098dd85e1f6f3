// Invented articles, which are the same for the same agency and topic.
#pragma once

#include <cstddef>
#include <string>

namespace newsroom {

struct Feed {
  std::string content_type;
  std::string body;
};

// `number` chooses the stories and the format. There are three, or as many as make `size` bytes.
Feed write_feed(std::size_t number, const std::string& name, const std::string& topic,
                std::size_t size);

}  // namespace newsroom
