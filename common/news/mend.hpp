// The two mistakes that feeds make most in XML, put right before a strict parser sees them.
// libxml2's own recovery mode would silently drop text instead.
#pragma once

#include <string>
#include <string_view>

namespace news {

// `xml` with each stray & escaped, and HTML's entities as numbers.
// Throws std::invalid_argument for a tag with so many attributes that parsing would take minutes.
std::string mend(std::string_view xml);

}  // namespace news
