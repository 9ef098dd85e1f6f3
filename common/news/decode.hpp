// From an XML document's bytes to UTF-8. The encoding is the declared one, and is never guessed.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace news {

struct Decoded {
  std::string label;                // The name that the document or its reply gives the encoding.
  std::optional<std::string> text;  // Nothing for UTF-8, which the parser checks as it reads.
  bool is_whole = true;             // Or it stops at the first byte that cannot be decoded.
};

// `charset` is Content-Type's, or empty. Throws std::invalid_argument for an unknown encoding.
Decoded decode(std::string_view bytes, std::string_view charset);

}  // namespace news
