// XML as a run of events, with no tree: all that feeds and OPML need of libxml2.
#pragma once

#include <functional>
#include <span>
#include <string_view>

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

// An exception from any of its functions ends the reading.
class Reader {
 public:
  virtual void on_start(const Tag& tag) = 0;
  virtual void on_text(std::string_view) {}
  virtual void on_end(int /*depth*/) {}

 protected:
  ~Reader() = default;
};

// Tells a reader of the whole root element. If the text has to be mended, the reading starts again,
// so `new_reader` may be called twice. It loads nothing else, and expands no entity. `charset` may
// be empty. Throws OverLimit, or std::invalid_argument with the line and the cause.
void read(std::string_view bytes, std::string_view charset,
          const std::function<Reader&()>& new_reader);

}  // namespace news::xml
