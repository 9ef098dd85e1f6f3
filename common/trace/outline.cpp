// Cuts the text into words and marks, pairs its brackets, and then reads their pattern.
#include "trace/outline.hpp"

#include <algorithm>
#include <cctype>
#include <functional>
#include <optional>

namespace trace {
namespace {

struct Token {
  std::string_view text;
  std::size_t line = 0;
  std::size_t end = 0;  // The position of the bracket that closes it, or else its own.
};

bool is_in_word(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// Of the word, literal, comment, directive or mark with which `rest` begins.
std::size_t length_of_token(std::string_view rest) {
  const auto through = [&](std::string_view end) {
    return std::min(rest.find(end, 1), rest.size()) + end.size();
  };
  if (rest.starts_with("//") || rest[0] == '#') return through("\n");
  if (rest.starts_with("/*")) return through("*/");
  if (rest.starts_with("R\""))
    return through(')' + std::string{rest.substr(2, rest.find('(') - 2)} + '"');
  std::size_t length = 1;
  if (rest[0] == '"' || rest[0] == '\'') {
    while (length < rest.size() && rest[length] != rest[0]) length += rest[length] == '\\' ? 2 : 1;
    return length + 1;
  }
  if (!is_in_word(rest[0])) return rest.starts_with("::") ? 2 : 1;
  const bool is_number = std::isdigit(static_cast<unsigned char>(rest[0])) != 0;
  while (length < rest.size() && (is_in_word(rest[length]) || (is_number && rest[length] == '\'')))
    ++length;
  return length;
}

std::vector<Token> tokens_of(std::string_view rest) {
  std::vector<Token> tokens;
  std::vector<std::size_t> open;
  for (std::size_t line = 1; !rest.empty();) {
    const std::string_view text = rest.substr(0, length_of_token(rest));
    rest.remove_prefix(text.size());
    if (text == "(" || text == "[" || text == "{") open.push_back(tokens.size());
    if ((text == ")" || text == "]" || text == "}") && !open.empty()) {
      tokens[open.back()].end = tokens.size();
      open.pop_back();
    }
    const bool is_code = std::isgraph(static_cast<unsigned char>(text[0])) != 0 && text[0] != '#' &&
                         !text.starts_with("//") && !text.starts_with("/*");
    if (is_code) tokens.push_back({text, line, tokens.size()});
    line += std::count(text.begin(), text.end(), '\n');
  }
  return tokens;
}

class Reader {
 public:
  explicit Reader(std::string_view source) : tokens_{tokens_of(source)} {}

  std::vector<Definition> functions() const {
    std::vector<Definition> found;
    read_scope(0, tokens_.size(), "", found);
    return found;
  }

 private:
  std::string_view text(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].text : "";
  }
  bool is_word(std::size_t at) const { return !text(at).empty() && is_in_word(text(at)[0]); }
  // Steps over a whole bracket.
  std::size_t next(std::size_t at) const { return tokens_[at].end + 1; }

  std::size_t count_parameters(std::size_t bracket) const {
    std::size_t count = text(bracket + 1) == ")" ? 0 : 1;
    int angles = 0;
    for (std::size_t at = bracket + 1; at < tokens_[bracket].end; at = next(at)) {
      if (text(at) == "<") ++angles;
      if (text(at) == ">") --angles;
      if (text(at) == "," && angles == 0) ++count;
    }
    return count;
  }

  // The position of the { of a lambda that begins at `at`, if one does.
  std::optional<std::size_t> lambda_body(std::size_t at) const {
    const std::string_view before = text(at - 1);
    const bool is_subscript =
        before == ")" || before == "]" || (is_word(at - 1) && !before.ends_with("return"));
    if (text(at) != "[" || text(at + 1) == "[" || is_subscript) return std::nullopt;
    for (at = next(at); at < tokens_.size(); at = next(at)) {
      if (text(at) == "{") return at;
      if (text(at).find_first_of("=;)}") == 0 || text(at) == ":") break;
    }
    return std::nullopt;
  }

  void read_body(std::size_t at, std::size_t end, Definition& owner) const {
    owner.last_line = tokens_[end].line;
    for (; at < end; ++at) {
      if (is_word(at) && text(at + 1) == "(") owner.calls.emplace_back(text(at));
      if (const auto body = lambda_body(at)) {
        Definition lambda{"", text(next(at)) == "(" ? count_parameters(next(at)) : 0,
                          tokens_[at].line};
        at = tokens_[*body].end;
        read_body(*body, at, lambda);
        owner.lambdas.push_back(std::move(lambda));
      }
    }
  }

  // "Loop::run", from the position of any of its words.
  std::string name_around(std::size_t at) const {
    while (text(at - 1) == "::" && is_word(at - 2)) at -= 2;
    std::string name{text(at)};
    for (; text(at + 1) == "::"; at += 2) name.append("::").append(text(at + 2));
    return name;
  }

  // A file, a namespace or a class: one declaration after another, each up to its ; or its }.
  void read_scope(std::size_t at, std::size_t end, const std::string& scope,
                  std::vector<Definition>& found) const {
    while (at < end) at = read_declaration(at, end, scope, found);
  }

  std::size_t read_declaration(std::size_t first, std::size_t end, const std::string& scope,
                               std::vector<Definition>& found) const {
    std::size_t parameters = 0;  // The position of their bracket, once it has been met.
    bool is_initialising = false;
    std::string inner = scope;
    std::size_t at = first;
    for (; at < end && text(at) != ";"; at = next(at)) {
      const bool names_scope =
          text(at) == "class" || text(at) == "struct" || text(at) == "namespace";
      if (names_scope && is_word(at + 1)) inner = scope + name_around(at + 1) + "::";
      if (text(at) == ">" && !is_initialising) parameters = 0;  // As in std::function<void()>.
      if (text(at) == "(" && parameters == 0) parameters = at;
      if (text(at) == ":" && parameters > 0) is_initialising = true;
      if (text(at) != "{" || (is_initialising && is_word(at - 1))) continue;
      if (parameters == 0) {
        read_scope(at + 1, tokens_[at].end, inner, found);
      } else {
        found.push_back({scope + name_around(parameters - 1), count_parameters(parameters),
                         tokens_[first].line});
        read_body(next(parameters), tokens_[at].end, found.back());
      }
      break;
    }
    return at < end ? next(at) : end;
  }

  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Definition> outline(std::string_view source) {
  return Reader{source}.functions();
}

}  // namespace trace
