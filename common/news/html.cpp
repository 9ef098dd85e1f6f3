// An HTML parser would drop the <int> of "vector<int>" as a tag, so this finds the tags itself.
#include "news/html.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "news/reference.hpp"
#include "news/text.hpp"

namespace news {
namespace {

struct Tag {
  std::string_view text;  // From < to >.
  std::string name;       // In lower case. A comment has none.
  bool is_end = false;
};

// The tag that `text` begins with, if it does. It never looks past the next <.
std::optional<Tag> read_tag(std::string_view text) {
  text = text.substr(0, text.find('<', 1));
  const bool is_end = text.starts_with("</");
  const std::size_t name = is_end ? 2 : 1;
  if (name == text.size() || !is_letter(text[name])) return std::nullopt;
  const std::size_t after_name = text.find_first_of(" \t\r\n/>", name);
  for (std::size_t at = after_name; at < text.size(); ++at) {
    if (text[at] == '>') {
      return Tag{text.substr(0, at + 1), lower_case(text.substr(name, after_name - name)), is_end};
    }
    if (text[at - 1] == '=' && (text[at] == '"' || text[at] == '\'')) {
      at = std::min(text.find(text[at], at + 1), text.size());
    }
  }
  return std::nullopt;
}

std::vector<Tag> tags_in(std::string_view html) {
  std::vector<Tag> tags;
  for (std::size_t at = html.find('<'); at < html.size(); at = html.find('<', at + 1)) {
    if (html.substr(at).starts_with("<!--")) {
      const std::size_t end = html.find("-->", at + 2);
      if (end == std::string_view::npos) break;
      tags.push_back({html.substr(at, end + 3 - at), ""});
      at = end;
    } else if (auto tag = read_tag(html.substr(at))) {
      tags.push_back(std::move(*tag));
    }
  }
  return tags;
}

void append_without_references(std::string_view text, std::string& out) {
  for (std::size_t at = 0; (at = text.find('&')) != std::string_view::npos;) {
    const auto [code, size] = read_reference(text.substr(at)).value_or(Reference{'&', 1});
    out += text.substr(0, at);
    out += is_allowed(code) ? as_utf8(code) : replacement_for(code);
    text.remove_prefix(at + size);
  }
  out += text;
}

std::string text_between(const std::vector<Tag>& tags, std::string_view html) {
  std::string text;
  bool is_hidden = false;
  for (const Tag& tag : tags) {
    const std::size_t before = tag.text.data() - html.data();
    if (!is_hidden) append_without_references(html.substr(0, before), text);
    html.remove_prefix(before + tag.text.size());
    if (separates_words(tag.name)) text += ' ';
    if (is_one_of(tag.name, {"script", "style"})) is_hidden = !tag.is_end;
  }
  if (!is_hidden) append_without_references(html, text);
  return text;
}

}  // namespace

bool separates_words(std::string_view name) {
  return is_one_of(name, {"br",      "hr",      "p",       "div",        "pre",     "blockquote",
                          "address", "center",  "h1",      "h2",         "h3",      "h4",
                          "h5",      "h6",      "ul",      "ol",         "li",      "dl",
                          "dt",      "dd",      "table",   "caption",    "tr",      "th",
                          "td",      "article", "section", "aside",      "header",  "footer",
                          "main",    "nav",     "figure",  "figcaption", "details", "summary"});
}

std::string html_to_text(std::string_view html) {
  return text_between(tags_in(html), html);
}

std::string maybe_html_to_text(std::string_view title) {
  std::vector<Tag> tags = tags_in(title);
  std::set<std::string> opened;
  std::set<std::string> closed;
  for (const Tag& tag : tags) {
    std::set<std::string>& names = tag.is_end ? closed : opened;
    names.insert(tag.name);
  }
  const auto is_markup = [&](const Tag& tag) {
    if (opened.contains(tag.name) && closed.contains(tag.name)) return true;
    // These tags have no end tag. A bare <img> or <hr> is more likely the subject of the title.
    const bool is_bare = tag.text.size() == tag.name.size() + 2;
    return tag.name == "br" || (is_one_of(tag.name, {"img", "hr", "wbr"}) && !is_bare);
  };
  const bool has_markup = std::any_of(tags.begin(), tags.end(), is_markup);
  std::erase_if(tags,
                [&](const Tag& tag) { return tag.name.empty() ? !has_markup : !is_markup(tag); });
  return text_between(tags, title);
}

}  // namespace news
