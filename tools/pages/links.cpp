// A link within the course leads to a file, and to a heading in it. Others are not followed.
#include <algorithm>
#include <cctype>

#include "checks.hpp"

// As a repository's web page makes it.
static std::string anchor_of(const std::string& heading) {
  std::string anchor;
  for (const unsigned char letter : heading.substr(heading.find(' ') + 1)) {
    if (letter == ' ' || letter == '-') anchor += '-';
    if (std::isalnum(letter) != 0 || letter == '_')
      anchor += static_cast<char>(std::tolower(letter));
  }
  return anchor;
}

void check_link(const Page& page, const Link& link) {
  if (link.target.find("://") != std::string::npos) return;
  const Lines parts = split(link.target, "#");
  const auto file = parts[0].empty() ? page.file : page.file.parent_path() / parts[0];
  if (!exists(file)) throw std::runtime_error{"the link to " + link.target + " leads nowhere"};
  if (parts.size() == 1) return;
  const Lines headings = Page{file}.headings;
  if (std::none_of(headings.begin(), headings.end(),
                   [&](const std::string& heading) { return anchor_of(heading) == parts[1]; })) {
    throw std::runtime_error{"the link to " + link.target + " names no heading"};
  }
}
