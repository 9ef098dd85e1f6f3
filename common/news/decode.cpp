// RFC 7303 says which label counts, the WHATWG's Encoding Standard says what it means, and ICU
// converts. iconv's tables are further from that standard, and differ from system to system.
#include "news/decode.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ustring.h>

#include <array>
#include <memory>
#include <new>
#include <sstream>
#include <stdexcept>

#include "news/text.hpp"

namespace news {
namespace {

using namespace std::string_view_literals;

struct Encoding {
  const char* converter;  // ICU's name for it.
  const char* labels = "";
  // Where ICU has only a near relation: the characters that it gives, and the right ones.
  std::u16string_view given = {};
  std::u16string_view meant = {};
};

// The labels that ICU would not know, or would take for another encoding. Most name a small set of
// characters, and are used for the larger one that Windows made of it.
constexpr std::array<Encoding, 22> encodings{{
    {"UTF-8", "x-unicode20utf8"},
    {"UTF-16LE", "utf-16 ucs-2 iso-10646-ucs-2 unicode csunicode unicodefeff"},
    {"UTF-16BE", "unicodefffe"},
    {"windows-874", "iso-8859-11 dos-874 cp874"},
    {"windows-1250", "x-cp1250"},
    {"windows-1251", "x-cp1251"},
    {"windows-1252",
     "iso-8859-1 iso_8859-1:1987 latin1 l1 csisolatin1 iso-ir-100 cp819 ibm819 x-cp1252 "
     "us-ascii ascii ansi_x3.4-1968"},
    {"windows-1253", "x-cp1253"},
    {"windows-1254", "iso-8859-9 iso_8859-9:1989 latin5 l5 csisolatin5 iso-ir-148 x-cp1254"},
    {"windows-1255", "x-cp1255"},
    {"windows-1256", "x-cp1256"},
    {"windows-1257", "x-cp1257"},
    {"windows-1258", "x-cp1258"},
    {"ISO-8859-6", "csiso88596e csiso88596i"},
    {"ISO-8859-8", "csiso88598e csiso88598i visual logical"},
    {"ISO-8859-1", "iso-8859-16", u"¡¢£¤¥¦¨ª¬®¯²³´µ¸¹º¼½¾¿ÃÅÐÑÕ×ØÝÞãåðñõ÷øýþ",
     u"ĄąŁ€„ŠšȘŹźŻČłŽ”žčșŒœŸżĂĆĐŃŐŚŰĘȚăćđńőśűęț"},
    {"KOI8-R", "koi"},
    {"KOI8-U", "koi8-u koi8-ru", u"╝╬", u"ўЎ"},
    {"x-mac-cyrillic", "x-mac-ukrainian"},
    {"gb18030", "gb2312 gb_2312-80 csgb2312 csiso58gb231280 iso-ir-58 chinese gbk x-gbk cp936"},
    {"Big5-HKSCS", "big5 csbig5 cn-big5 x-x-big5 cp950"},
    {"windows-949", "euc-kr cseuckr cp949"},
}};

// From <?xml version="1.0" encoding="NAME"?>.
std::string_view label_in_declaration(std::string_view text) {
  if (!text.starts_with("<?xml")) return "";
  text = text.substr(0, text.find('>'));
  const std::size_t quote = text.find_first_of("\"'", text.find("encoding"));
  if (quote == std::string_view::npos) return "";
  return trimmed(text.substr(quote + 1, text.find(text[quote], quote + 1) - quote - 1));
}

std::string_view label_of(std::string_view bytes, std::string_view charset) {
  UErrorCode status = U_ZERO_ERROR;
  const char* marked =
      ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), nullptr, &status);
  if (marked != nullptr) return marked;  // It has a byte-order mark.
  // UTF-16 that has none shows in its first < (XML 1.0, appendix F).
  if (bytes.starts_with("<\0"sv)) return "UTF-16LE";
  if (bytes.starts_with("\0<"sv)) return "UTF-16BE";
  if (trimmed(bytes).starts_with(byte_order_mark)) return "UTF-8";
  if (!charset.empty()) return charset;
  const std::string_view declared = label_in_declaration(trimmed(bytes));
  return declared.empty() ? "UTF-8" : declared;
}

// ucnv_compareNames() ignores case and punctuation, so iso8859-1 is iso-8859-1.
Encoding encoding_labelled(const std::string& label) {
  for (const Encoding& encoding : encodings) {
    std::istringstream labels{encoding.labels};
    for (std::string each; labels >> each;) {
      if (ucnv_compareNames(label.c_str(), each.c_str()) == 0) return encoding;
    }
  }
  // Not the label itself, which ucnv_open() might take for a file's name, or for options.
  UErrorCode status = U_ZERO_ERROR;
  const char* converter = ucnv_getAlias(label.c_str(), 0, &status);
  if (converter == nullptr) throw std::invalid_argument{"its encoding is unknown: " + label};
  return {converter};
}

// ICU calls this at bytes that it cannot convert, and stops unless the status is cleared. The
// standard's gb18030 has GBK's one-byte euro sign, which ICU 72's lacks.
void on_bad_bytes(const void* /*context*/, UConverterToUnicodeArgs* conversion, const char* bytes,
                  std::int32_t size, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR || size != 1 || *bytes != '\x80') return;
  UErrorCode ignored = U_ZERO_ERROR;
  if (ucnv_getName(conversion->converter, &ignored) != "gb18030"sv) return;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(conversion, u"€", 1, 0, status);
}

std::string from_utf16(const std::u16string& wide) {
  std::string text(3 * wide.size(), '\0');
  int size = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strToUTF8WithSub(text.data(), static_cast<int>(text.size()), &size, wide.data(),
                     static_cast<int>(wide.size()), u'\uFFFD', nullptr, &status);
  text.resize(size);
  return text;
}

// Converts as far as it can. Returns whether that was to the end.
bool convert(std::string_view bytes, const Encoding& encoding, std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UConverter, decltype(&ucnv_close)> converter{
      ucnv_open(encoding.converter, &status), ucnv_close};
  ucnv_setToUCallBack(converter.get(), on_bad_bytes, nullptr, nullptr, nullptr, &status);
  std::u16string wide(bytes.size(), 0);
  const int count = ucnv_toUChars(converter.get(), wide.data(), static_cast<int>(wide.size()),
                                  bytes.data(), static_cast<int>(bytes.size()), &status);
  if (status == U_MEMORY_ALLOCATION_ERROR) throw std::bad_alloc{};
  wide.resize(std::min<std::size_t>(count, wide.size()));
  for (char16_t& character : wide) {
    const std::size_t at = character < 0x80 ? std::string::npos : encoding.given.find(character);
    if (at != std::string::npos) character = encoding.meant[at];
  }
  text = from_utf16(wide);
  return U_SUCCESS(status);
}

}  // namespace

Decoded decode(std::string_view bytes, std::string_view charset) {
  Decoded decoded{std::string{label_of(bytes, charset).substr(0, 40)}, std::nullopt};
  if (bytes.empty() || ucnv_compareNames(decoded.label.c_str(), "UTF-8") == 0) return decoded;
  decoded.is_whole = convert(bytes, encoding_labelled(decoded.label), decoded.text.emplace());
  // Eight-bit text that claims to be UTF-16 converts without complaint, to nonsense.
  if (bytes.starts_with('<') && !decoded.text->starts_with('<')) return {decoded.label, "", false};
  return decoded;
}

}  // namespace news
