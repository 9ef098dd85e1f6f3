// XML as a run of events, with no tree: all that feeds and OPML need of libxml2.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "news/decode.hpp"

namespace news::xml {

// A start tag. Its namespace lasts until the reading ends, and the rest only during the call.
struct Tag {
  // The case of a name does not matter in these: feeds write pubdate, and lists xmlurl.
  bool is(std::string_view other_name) const;
  // Whatever its namespace. Empty if there is none.
  std::string_view attribute(std::string_view attribute_name) const;

  std::string_view name;
  std::string_view space;
  bool has_prefix = false;
  int depth = 0;  // The root's is 1.
  int line = 0;
  std::span<const unsigned char* const> attributes;  // As libxml2 lays them out.
};

// What one of these throws ends the reading.
class Reader {
 public:
  virtual void on_start(const Tag& tag) = 0;
  virtual void on_text(std::string_view) {}
  virtual void on_end(int /*depth*/) {}

 protected:
  ~Reader() = default;
};

// Loads nothing else, and expands no entity. Throws OverLimit, or std::invalid_argument with the
// line and the cause.
class Document {
 public:
  // `bytes` must outlive it. `charset` may be empty.
  Document(std::string_view bytes, std::string_view charset);
  Document(const Document&) = delete;

  // Returns a copy of `fresh` that has been told of the whole root element. One that has met a flaw
  // half way is thrown away.
  auto read(const auto& fresh) {
    while (true) {
      auto reader = fresh;
      if (read_or_mend(reader)) return reader;
    }
  }

 private:
  bool read_or_mend(Reader& reader);

  Decoded decoded_;
  std::string_view text_;  // The bytes themselves, unless they had to be decoded or mended.
  std::string mended_;
  bool is_mended_ = false;
  std::string why_it_ends_;  // If the mended text stops short of the bytes.
};

}  // namespace news::xml
