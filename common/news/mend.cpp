// This is no XML parser. It cuts the text at each <, and recognises only comments, CDATA sections
// and processing instructions, since inside those a < or an & is ordinary text.
#include "news/mend.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "news/limits.hpp"
#include "news/reference.hpp"
#include "news/text.hpp"

namespace news {
namespace {

// A tag with the text that follows it, or a section.
struct Token {
  enum class Kind { tag, cdata, comment, instruction };

  Kind kind;
  std::string_view text;
  std::string_view unterminated =
      {};  // The name of a section that runs to the end of the document.
};

std::string_view take(std::string_view& text, std::size_t size) {
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(taken.size());
  return taken;
}

std::string_view take_until(std::string_view& text, auto is_end) {
  return take(text, std::find_if(text.begin(), text.end(), is_end) - text.begin());
}

Token take_token(std::string_view& xml) {
  using enum Token::Kind;
  const auto section = [&](Token::Kind kind, std::string_view closing, std::string_view name) {
    const std::size_t at = xml.find(closing, 1);
    if (at == std::string_view::npos) return Token{kind, take(xml, at), name};
    return Token{kind, take(xml, at + closing.size())};
  };
  if (xml.starts_with("<![CDATA[")) return section(cdata, "]]>", "a CDATA section");
  if (xml.starts_with("<!--")) return section(comment, "-->", "a comment");
  if (xml.starts_with("<?")) return section(instruction, "?>", "a <?");
  return {tag, take(xml, xml.find('<', 1))};
}

bool is_tag_delimiter(char c) {
  return c == '"' || c == '\'' || c == '>' || c == '[';
}

// Skips to the > or [ that ends a tag or declaration. On the way, it calls on_part with each
// stretch of unquoted text and the quoted value that follows it.
void skip_tag(std::string_view& tag, const auto& on_part) {
  while (true) {
    const std::string_view names = take_until(tag, is_tag_delimiter);
    if (tag.empty() || tag.front() == '>' || tag.front() == '[') return on_part(names, "");
    on_part(names, take(tag, std::min(tag.find(tag.front(), 1), tag.size()) + 1));
  }
}

// libxml2 reports a tag only after parsing all of it, too late for a limit to save any time.
// A tag of up to this size is quick to parse, whatever it holds.
constexpr std::size_t small_size = 5000;

// Checks the limits on one tag before libxml2 sees it. Returns whether the tag has its closing >.
bool check_tag(std::string_view tag) {
  std::size_t values = 0;
  skip_tag(tag, [&](std::string_view names, std::string_view quoted) {
    if (!quoted.empty()) limits::attributes.check(++values);
    if (names.size() + quoted.size() <= small_size) return;
    if (names.find("xmlns") != std::string_view::npos) limits::name.check(quoted.size());
    while (!names.empty()) {
      take_until(names, [](char c) { return !is_space(c); });
      limits::name.check(take_until(names, [](char c) { return is_space(c); }).size());
    }
  });
  return tag.starts_with('>');
}

std::string without_forbidden_characters(std::string_view text) {
  std::string kept(text.size(), '\0');
  char* end = kept.data();
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (byte == 0xEF && is_one_of(text.substr(at, 3), {"\uFFFE", "\uFFFF"})) {
      at += 2;
    } else if (is_allowed(byte)) {
      *end++ = text[at];
    } else {
      for (const char c : replacement_for(byte)) *end++ = c;
    }
  }
  kept.resize(end - kept.data());
  return kept;
}

void copy_mending_references(std::string_view text, std::string& out, std::size_t& references) {
  while (true) {
    out += take_until(text, [](char c) { return c == '&' || c == '>'; });
    if (text.empty()) return;
    if (text.front() == '>' && !out.ends_with("]]")) {  // Only CDATA may end with ]]>.
      out += take(text, 1);
      continue;
    }
    limits::references.check(++references);
    const auto [code, size] =
        read_reference(text).value_or(Reference{static_cast<char32_t>(text.front()), 1});
    take(text, size);
    if (is_allowed(code)) {
      out.append("&#").append(std::to_string(code)).append(";");
    } else {
      out += replacement_for(code);
    }
  }
}

std::size_t line_ends_in(std::string_view text) {
  return std::count(text.begin(), text.end(), '\n');
}

}  // namespace

std::string_view from_root(std::string_view xml) {
  for (bool has_doctype = false;;) {
    // Between a DTD's declarations and comments there may be other text, such as its closing ]>.
    if (has_doctype) take(xml, xml.find('<'));
    xml = without_leading_space(xml);
    if (xml.starts_with(byte_order_mark)) {
      take(xml, byte_order_mark.size());
    } else if (xml.starts_with("<!--") || xml.starts_with("<?")) {
      take_token(xml);
    } else if (xml.starts_with("<!")) {  // <!DOCTYPE, or one of the declarations after its [.
      skip_tag(xml, [](std::string_view, std::string_view) {});
      has_doctype = true;
    } else {
      return xml;
    }
  }
}

bool is_cheap_to_try(std::string_view xml) {
  using enum Token::Kind;
  constexpr std::ptrdiff_t most = limits::references.most;
  if (std::ssize(xml) > most && std::count(xml.begin(), xml.end(), '&') > most) return false;
  xml = from_root(xml);
  for (std::size_t tokens = 0; !xml.empty(); ++tokens) {
    const auto [kind, text, unterminated] = take_token(xml);
    // An instruction's name goes into libxml2's table of names, but escapes our limit on those.
    if (kind == instruction || tokens > limits::nodes.most) return false;
    // libxml2 may copy a comment once for each flaw in it. It also reads "<!-->" as only the start
    // of a comment, and so would find tags where this has not looked for any.
    if (kind == comment && (text.size() > small_size || text.size() < 7)) return false;
    if (kind == tag && text.size() > small_size && text.starts_with('<')) {
      std::string_view start = text.substr(0, small_size);
      skip_tag(start, [](std::string_view, std::string_view) {});
      if (start.empty()) return false;
    }
  }
  return true;
}

Mended mend(std::string_view xml) {
  const std::string allowed = without_forbidden_characters(xml);
  std::string_view rest = from_root(allowed);
  std::string out(line_ends_in({allowed.data(), allowed.size() - rest.size()}), '\n');
  if (!rest.starts_with('<')) return {out.append(rest.substr(0, 1)), ""};  // Not XML at all.
  out.reserve(allowed.size() + 64);
  for (std::size_t references = 0, nodes = 0; !rest.empty();) {
    auto [kind, text, unterminated] = take_token(rest);
    if (!unterminated.empty()) {
      auto why = fmt::format("line {}: {} never ends", 1 + line_ends_in(out), unterminated);
      return {std::move(out), std::move(why)};
    }
    if (kind == Token::Kind::comment || kind == Token::Kind::instruction) {
      out.append(line_ends_in(text), '\n');
      continue;
    }
    if (text.starts_with('<') && !text.starts_with("</")) limits::nodes.check(++nodes);
    if (kind == Token::Kind::cdata) {
      out += text;
      continue;
    }
    const bool is_whole = !text.starts_with('<') || check_tag(text);
    if (!is_whole && rest.empty()) break;  // The text is cut short, and not broken.
    // A tag's name is not mended, or "<&#0;!--" would turn into a comment that nobody has checked.
    if (text.starts_with('<')) out += take_until(text, is_tag_delimiter);
    copy_mending_references(text, out, references);
    if (!is_whole) return {std::move(out += '<'), ""};  // The parser will stop there, and say why.
  }
  return {std::move(out), ""};
}

}  // namespace news
