// RFC 7303 says which declaration counts, and libxml2 converts.
#include "news/decode.hpp"

#include <libxml/encoding.h>
#include <libxml/tree.h>

#include <array>
#include <memory>
#include <new>
#include <stdexcept>

#include "news/text.hpp"

namespace news {
namespace {

using namespace std::string_view_literals;

// The byte-order marks, and the first "<" of UTF-16 that has none (XML 1.0, appendix F).
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> signatures{{
    {"\xFF\xFE\0\0"sv, "UTF-32LE"},
    {"\0\0\xFE\xFF"sv, "UTF-32BE"},
    {"\xFF\xFE", "UTF-16LE"},
    {"\xFE\xFF", "UTF-16BE"},
    {"<\0"sv, "UTF-16LE"},
    {"\0<"sv, "UTF-16BE"},
}};

// From <?xml version="1.0" encoding="NAME"?>.
std::string_view encoding_in_declaration(std::string_view text) {
  if (!text.starts_with("<?xml")) return "";
  text = text.substr(0, text.find('>'));
  const std::size_t quote = text.find_first_of("\"'", text.find("encoding"));
  if (quote == std::string_view::npos) return "";
  return trimmed(text.substr(quote + 1, text.find(text[quote], quote + 1) - quote - 1));
}

std::string_view encoding_of(std::string_view bytes, std::string_view charset) {
  for (const auto& [signature, encoding] : signatures) {
    if (bytes.starts_with(signature)) return encoding;
  }
  if (trimmed(bytes).starts_with(byte_order_mark)) return "UTF-8";
  if (!charset.empty()) return charset;
  const std::string_view declared = encoding_in_declaration(trimmed(bytes));
  return declared.empty() ? "UTF-8" : declared;
}

// Converts as far as it can. Returns whether that was to the end.
bool convert(std::string_view bytes, const std::string& encoding, std::string& text) {
  // After a slash, iconv would take instructions, such as to skip bad bytes.
  const bool is_name = encoding.find('/') == std::string::npos;
  const std::unique_ptr<xmlCharEncodingHandler, decltype(&xmlCharEncCloseFunc)> converter{
      is_name ? xmlFindCharEncodingHandler(encoding.c_str()) : nullptr, xmlCharEncCloseFunc};
  if (!converter) throw std::invalid_argument{"its encoding is unknown: " + encoding};

  using Buffer = std::unique_ptr<xmlBuffer, decltype(&xmlBufferFree)>;
  const Buffer in{xmlBufferCreate(), xmlBufferFree};
  const Buffer out{xmlBufferCreateSize(4 * bytes.size() + 16), xmlBufferFree};
  const auto size = static_cast<int>(bytes.size());
  if (!in || !out || xmlBufferAdd(in.get(), BAD_CAST bytes.data(), size) != 0) {
    throw std::bad_alloc{};
  }
  xmlCharEncInFunc(converter.get(), out.get(), in.get());
  text.assign(reinterpret_cast<const char*>(xmlBufferContent(out.get())),
              xmlBufferLength(out.get()));
  return xmlBufferLength(in.get()) == 0;
}

}  // namespace

Decoded decode(std::string_view bytes, std::string_view charset) {
  Decoded decoded{std::string{encoding_of(bytes, charset).substr(0, 60)}, std::nullopt};
  if (bytes.empty() || same_but_for_case(decoded.encoding, "UTF-8")) return decoded;
  decoded.is_whole = convert(bytes, decoded.encoding, decoded.text.emplace());
  // Eight-bit text that claims to be UTF-16 converts without complaint, to nonsense.
  if (bytes.starts_with('<') && !decoded.text->starts_with('<'))
    return {decoded.encoding, "", false};
  return decoded;
}

}  // namespace news
