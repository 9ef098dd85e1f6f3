// libxml2's event interface, SAX, parses strictly. Only a text that it would refuse or misread is
// mended.
#include "news/xml.hpp"

#include <fmt/format.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <unordered_set>
#include <vector>

#include "news/decode.hpp"
#include "news/limits.hpp"
#include "news/mend.hpp"
#include "news/reference.hpp"
#include "news/text.hpp"
#include "scope/at_exit.hpp"
#include "terminal/text.hpp"

namespace news::xml {
namespace {

// Each attribute is five pointers: its name, prefix and namespace, and the two ends of its value.
constexpr std::size_t attribute_size = 5;

std::string_view view(const void* text) {
  return text != nullptr ? static_cast<const char*>(text) : "";
}

std::string_view view(const xmlChar* text, std::size_t size) {
  return {reinterpret_cast<const char*>(text), size};
}

// Left alone, libxml2 prints its errors. The handlers are each thread's own.
void silence_errors() {
  [[maybe_unused]] static const bool is_ready = (xmlInitParser(), true);
  xmlSetStructuredErrorFunc(nullptr, [](void*, auto*) {});
}

// How many bytes of `text` to give libxml2, when it has room for `room`. Version 2.9 misreads a
// long name that is split between two reads, so a read ends before any name that it might cut.
std::size_t size_of_next_read(std::string_view text, std::size_t room) {
  constexpr std::size_t longest_name = 2 * limits::name.most + 2;  // With its prefix, and a slash.
  if (text.size() <= room) return text.size();
  const std::size_t start = room - std::min(room, longest_name + 1);
  const std::size_t gap = text.substr(start, room - start).find_last_of(" \t\r\n<>");
  return gap == std::string_view::npos ? room : start + gap + 1;
}

// Why a text is not well-formed.
struct SyntaxError {
  std::string cause;
  bool is_cut_short = false;
};

SyntaxError describe(const xmlError& error) {
  const std::string_view message = view(error.message);
  std::string cause = "a tag is broken: " + collapsed(message.substr(0, 200));
  if (error.code == XML_ERR_LT_IN_ATTRIBUTE) {
    cause = "a value has a < or lacks a quote";
  } else if (message.starts_with("StartTag: invalid element name")) {
    cause = "a < begins no tag";
  } else if (error.code == XML_ERR_TAG_NAME_MISMATCH) {
    cause =
        fmt::format("<{:.40}> is not closed before </{:.40}>", view(error.str1), view(error.str2));
  } else if (error.code == XML_ERR_TAG_NOT_FINISHED) {
    cause = fmt::format("it is cut short inside <{:.40}>", view(error.str1));
  }
  return {fmt::format("line {}: {}", error.line, cause), error.code == XML_ERR_TAG_NOT_FINISHED};
}

// One reading of one text, which keeps the limits on XML as it goes.
class Parser {
 public:
  Parser(std::string_view text, Reader& reader)
      : unread_{from_root(text)},
        blank_lines_(std::count(text.begin(), text.end() - unread_.size(), '\n')),
        reader_{reader} {}

  // Parses up to the first error, or to the end of the root.
  std::optional<SyntaxError> parse() {
    if (unread_.empty()) return SyntaxError{"it is cut short before its first element", true};
    if (!unread_.starts_with('<')) {
      return SyntaxError{
          fmt::format("line {}: it begins with text, not with a tag", blank_lines_ + 1)};
    }
    // With a zero byte here, libxml2 would guess at another encoding.
    if (unread_.size() > 1 && unread_[1] == '\0') return SyntaxError{"a < begins no tag"};

    xmlSAXHandler events{};
    events.initialized = XML_SAX2_MAGIC;
    events.startElementNs = event<&Parser::start>;
    events.endElementNs = event<&Parser::end>;
    events.characters = events.ignorableWhitespace = event<&Parser::text>;
    events.cdataBlock = event<&Parser::cdata>;
    xmlSetStructuredErrorFunc(this, event<&Parser::error>);
    const AtExit afterwards{silence_errors};
    context_.reset(
        xmlCreateIOParserCtxt(&events, this, read_more, nullptr, this, XML_CHAR_ENCODING_NONE));
    if (!context_) throw std::bad_alloc{};
    // It never sees a DTD, so the only entities are &amp; and its like, and huge texts are safe.
    xmlCtxtUseOptions(context_.get(), XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE);
    xmlParseDocument(context_.get());
    if (thrown_) std::rethrow_exception(thrown_);
    if (!has_ended_) throw std::bad_alloc{};  // libxml2 had no memory even to report an error.
    return syntax_error_;
  }

 private:
  // No exception may pass through libxml2's C code, so one is kept, and thrown again afterwards.
  template <auto member, typename... Arguments>
  static void event(void* parser, Arguments... arguments) {
    Parser& self = *static_cast<Parser*>(parser);
    try {
      if (!self.has_ended_) (self.*member)(arguments...);
    } catch (...) {
      self.thrown_ = std::current_exception();
      self.has_ended_ = true;
    }
  }

  // libxml2 would read on after an error, or after the root. Giving it no more text stops it.
  static int read_more(void* parser, char* buffer, int size) {
    Parser& self = *static_cast<Parser*>(parser);
    if (self.has_ended_) return 0;
    // Blank lines stand in for the prologue, so that each line keeps its number.
    const std::size_t blanks = std::min<std::size_t>(self.blank_lines_, size);
    self.blank_lines_ -= blanks;
    const std::size_t count = size_of_next_read(self.unread_, size - blanks);
    self.unread_.copy(std::fill_n(buffer, blanks, '\n'), count);
    self.unread_.remove_prefix(count);
    return static_cast<int>(blanks + count);
  }

  // libxml2 keeps one copy of each name, so counting addresses counts different names.
  void count_name(const xmlChar* name) {
    if (name == nullptr || !names_.insert(name).second) return;
    limits::name.check(view(name).size());
    limits::names.check(names_.size());
  }

  void start(const xmlChar* name, const xmlChar* prefix, const xmlChar* space, int declared,
             const xmlChar** declarations, int attributes, int /*defaulted*/,
             const xmlChar** fields) {
    const std::size_t count = declared + attributes;
    limits::attributes.check(count);
    if (count > limits::many_attributes) limits::large_tags.check(++large_tags_);
    limits::nodes.check(nodes_ += 1 + count);
    namespaces_.push_back(declared + (namespaces_.empty() ? 0 : namespaces_.back()));
    limits::namespaces.check(namespaces_.back());
    limits::depth.check(namespaces_.size());
    for (const xmlChar* each : {name, prefix}) count_name(each);
    for (int at = 0; at < 2 * declared; ++at) count_name(declarations[at]);
    for (std::size_t at = 0; at < attribute_size * attributes; at += attribute_size) {
      for (const xmlChar* each : {fields[at], fields[at + 1]}) count_name(each);
    }
    // A prefix that was never declared stays in the name, so that media:title is still no title.
    const bool is_unbound = prefix != nullptr && space == nullptr;
    const std::string whole = is_unbound ? fmt::format("{}:{}", view(prefix), view(name)) : "";
    reader_.on_start({is_unbound ? whole : view(name),
                      view(space),
                      prefix != nullptr,
                      static_cast<int>(namespaces_.size()),
                      xmlSAX2GetLineNumber(context_.get()),
                      {fields, attribute_size * attributes}});
  }

  void end(const xmlChar* /*name*/, const xmlChar* /*prefix*/, const xmlChar* /*space*/) {
    reader_.on_end(static_cast<int>(namespaces_.size()));
    namespaces_.pop_back();
    has_ended_ = namespaces_.empty();
  }

  void text(const xmlChar* bytes, int size) { reader_.on_text(view(bytes, size)); }

  void cdata(const xmlChar* bytes, int size) {
    limits::nodes.check(++nodes_);
    text(bytes, size);
  }

  void error(const xmlError* error) {
    if (error->code == XML_ERR_NO_MEMORY) throw std::bad_alloc{};
    if (error->level < XML_ERR_FATAL) return;
    syntax_error_ = describe(*error);
    has_ended_ = true;
  }

  std::string_view unread_;
  std::size_t blank_lines_;
  Reader& reader_;
  bool has_ended_ = false;
  std::optional<SyntaxError> syntax_error_;
  std::exception_ptr thrown_;

  std::vector<std::size_t> namespaces_;  // How many are in force inside each open element.
  std::unordered_set<const xmlChar*> names_;
  std::size_t nodes_ = 0;
  std::size_t large_tags_ = 0;
  std::unique_ptr<xmlParserCtxt, decltype(&xmlFreeParserCtxt)> context_{nullptr, xmlFreeParserCtxt};
};

}  // namespace

bool Tag::is(std::string_view other_name) const {
  return same_but_for_case(name, other_name);
}

std::string_view Tag::attribute(std::string_view attribute_name) const {
  for (auto rest = attributes; !rest.empty(); rest = rest.subspan(attribute_size)) {
    const bool is_unbound = rest[1] != nullptr && rest[2] == nullptr;
    if (!is_unbound && same_but_for_case(view(rest[0]), attribute_name)) {
      return view(rest[3], rest[4] - rest[3]);
    }
  }
  return "";
}

void read(std::string_view bytes, std::string_view charset,
          const std::function<Reader&()>& new_reader) {
  silence_errors();
  const Decoded decoded = decode(bytes, charset);
  const std::string_view text = decoded.text ? *decoded.text : bytes;
  const bool may_skip_mending = is_cheap_to_try(text) && !has_windows_reference(text);
  if (may_skip_mending && !Parser{text, new_reader()}.parse()) return;

  // Bytes that cannot be decoded end the text. After the root, that does no harm.
  const std::string_view valid = text.substr(0, terminal::utf8_prefix_size(text));
  Mended mended = mend(valid);
  if (!decoded.is_whole || valid.size() < text.size()) {
    mended.why_it_ends =
        fmt::format("line {}: its bytes are not in its encoding, {}",
                    1 + std::count(valid.begin(), valid.end(), '\n'), decoded.label);
  }
  if (const std::optional<SyntaxError> error = Parser{mended.text, new_reader()}.parse()) {
    const bool knows_why = error->is_cut_short && !mended.why_it_ends.empty();
    throw std::invalid_argument{knows_why ? mended.why_it_ends : error->cause};
  }
}

}  // namespace news::xml
