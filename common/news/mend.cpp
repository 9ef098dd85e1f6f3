// One pass over the bytes, which works in any encoding that agrees with ASCII.
#include "news/mend.hpp"

#include <libxml/HTMLparser.h>

#include <stdexcept>

namespace news {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr int max_attributes = 1000;  // libxml2 compares each with all the others.

// Appends what the & at the front of `text` should have been. Returns how many bytes it used.
std::size_t mend_reference(std::string_view text, std::string& out) {
  const std::size_t end = text.substr(0, 12).find(';');
  const std::string name{end == npos ? "" : text.substr(1, end - 1)};
  const bool is_number =
      name.starts_with("#x")
          ? name.size() > 2 && name.find_first_not_of("0123456789abcdefABCDEF", 2) == npos
          : name.size() > 1 && name[0] == '#' && name.find_first_not_of("0123456789", 1) == npos;
  if (is_number || name == "lt" || name == "gt" || name == "amp" || name == "quot") {
    out += text.substr(0, end + 1);
    return end + 1;
  }
  if (const htmlEntityDesc* entity = htmlEntityLookup(BAD_CAST name.c_str())) {
    out += "&#" + std::to_string(entity->value) + ";";
    return end + 1;
  }
  out += "&amp;";
  return 1;
}

void check_attribute_count(std::string_view tag) {
  int count = 0;
  char quote = '\0';
  for (const char c : tag.substr(1)) {
    if (c == '<' || (c == '>' && quote == '\0')) return;
    if (quote != '\0' && c == quote) {
      quote = '\0';
    } else if (quote == '\0' && (c == '"' || c == '\'')) {
      quote = c;
      if (++count > max_attributes) throw std::invalid_argument{"a tag has over 1,000 attributes"};
    }
  }
}

// How much of the front of `text` is a CDATA section or a comment, where an & is just an &.
std::size_t literal_size(std::string_view text) {
  if (text.starts_with("<![CDATA[")) return std::min(text.find("]]>"), text.size());
  return text.starts_with("<!--") ? std::min(text.find("-->"), text.size()) : 0;
}

}  // namespace

std::string mend(std::string_view xml) {
  std::string out;
  out.reserve(xml.size() + 64);
  std::size_t copied = 0;
  for (std::size_t at = 0; at < xml.size(); ++at) {
    if (xml[at] == '<') {
      const std::size_t literal = literal_size(xml.substr(at));
      if (literal == 0) check_attribute_count(xml.substr(at));
      at += literal;
    } else if (xml[at] == '&') {
      out += xml.substr(copied, at - copied);
      copied = at + mend_reference(xml.substr(at), out);
    }
  }
  return out += xml.substr(copied);
}

}  // namespace news
