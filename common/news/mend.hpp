// The mistakes that feeds make most in XML, put right so that a strict parser will take them.
// libxml2's own recovery mode would silently drop text instead.
#pragma once

#include <string>
#include <string_view>

namespace news {

// `xml` without its prologue: the white space, declarations, comments and DTD before the root.
std::string_view from_root(std::string_view xml);

// Whether libxml2 can parse `xml` as it is, in a time proportional to its size. That is so for
// nearly every feed. The others must go through mend() first, which checks their limits.
bool is_cheap_to_try(std::string_view xml);

struct Mended {
  std::string text;
  std::string why_it_ends;  // Empty, unless it stops at something that is never closed.
};

// `xml`, which is UTF-8, with every line keeping its number. Each stray & is escaped, and HTML's
// entities are numbers. Gone are the characters that XML forbids, the prologue, comments and
// processing instructions. Throws OverLimit.
Mended mend(std::string_view xml);

}  // namespace news
