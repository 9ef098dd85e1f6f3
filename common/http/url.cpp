// uriparser does the parsing. It is strict, so what people type is first percent-encoded for it.
#include "http/url.hpp"

#include <fmt/format.h>
#include <uriparser/Uri.h>

#include <cctype>
#include <charconv>
#include <stdexcept>

namespace http {
namespace {

bool is_escape(std::string_view text) {
  const auto is_hex = [](unsigned char c) { return std::isxdigit(c) != 0; };
  return text.size() >= 3 && text[0] == '%' && is_hex(text[1]) && is_hex(text[2]);
}

// Encodes spaces, UTF-8, a stray % and the like, and leaves alone what is encoded already.
std::string made_legal(std::string_view text) {
  constexpr auto npos = std::string_view::npos;
  const std::size_t slashes = text.find_first_of("/?#");
  const bool has_host = slashes != npos && text.substr(slashes).starts_with("//");
  const std::size_t end_of_host = has_host ? text.find_first_of("/?#", slashes + 2) : 0;
  const std::size_t fragment = text.find('#');
  constexpr std::string_view punctuation = "-._~:/?@!$&'()*+,;=";
  std::string legal;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const unsigned char c = text[at];
    const bool is_legal = std::isalnum(c) != 0 || punctuation.find(text[at]) != npos ||
                          at == fragment || is_escape(text.substr(at)) ||
                          ((c == '[' || c == ']') && at < end_of_host);
    legal += is_legal ? std::string{text[at]} : fmt::format("%{:02X}", c);
  }
  return legal;
}

// Owns a parsed URI and the text that it points into.
class Uri {
 public:
  explicit Uri(std::string_view text)
      : text_{made_legal(text)},
        is_valid_{uriParseSingleUriA(&uri_, text_.c_str(), nullptr) == URI_SUCCESS} {}
  Uri(const Uri& reference, const Uri& base)
      : is_valid_{reference.is_valid_ && base.is_valid_ &&
                  uriAddBaseUriA(&uri_, &reference.uri_, &base.uri_) == URI_SUCCESS} {}
  Uri(const Uri&) = delete;
  Uri& operator=(const Uri&) = delete;
  ~Uri() {
    if (is_valid_) uriFreeUriMembersA(&uri_);
  }

  bool is_valid() const { return is_valid_; }
  const UriUriA* operator->() const { return &uri_; }

  std::string text() const {
    int size = 0;
    uriToStringCharsRequiredA(&uri_, &size);
    std::string result(size, '\0');
    uriToStringA(result.data(), &uri_, size + 1, nullptr);
    return result;
  }

 private:
  std::string text_;
  UriUriA uri_{};
  bool is_valid_;
};

std::string text_of(const UriTextRangeA& range) {
  return {range.first, range.afterLast};
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::uint16_t usual_port(bool is_https) {
  return is_https ? 443 : 80;
}

void require(bool holds, const char* otherwise) {
  if (!holds) throw std::invalid_argument{otherwise};
}

}  // namespace

Url Url::parse(std::string_view text) {
  require(text.size() <= max_url_size, "the URL is longer than 64 KiB");
  const Uri uri{text};
  require(uri.is_valid(), "it is not a well-formed URL");
  const std::string scheme = lower_case(text_of(uri->scheme));
  require(scheme == "http" || scheme == "https", "the URL must begin with http:// or https://");
  require(uri->userInfo.first == nullptr, "a user name or password in a URL is not supported");

  Url url;
  url.is_https = scheme == "https";
  url.server = {lower_case(text_of(uri->hostText)), usual_port(url.is_https)};
  require(!url.server.host.empty(), "the URL has no host");
  require(url.server.host.find('%') == std::string::npos,
          "the host must be ASCII with no spaces (an international name has an xn-- form)");
  if (const auto [first, last] = uri->portText; first != last) {
    const bool fits = std::from_chars(first, last, url.server.port).ec == std::errc{};
    require(fits && url.server.port != 0, "the port must be from 1 to 65535");
  }
  for (const UriPathSegmentA* part = uri->pathHead; part != nullptr; part = part->next) {
    url.target += "/" + text_of(part->text);
  }
  if (url.target.empty()) url.target = "/";
  if (uri->query.first != nullptr) url.target += "?" + text_of(uri->query);
  return url;
}

std::string Url::authority() const {
  const bool is_ipv6 = server.host.find(':') != std::string::npos;
  const std::string host = is_ipv6 ? "[" + server.host + "]" : server.host;
  return server.port == usual_port(is_https) ? host : fmt::format("{}:{}", host, server.port);
}

std::string Url::text() const {
  return (is_https ? "https://" : "http://") + authority() + target;
}

std::optional<std::string> resolve(std::string_view base, std::string_view reference) {
  const Uri relative{reference};
  if (relative.is_valid() && relative->scheme.first != nullptr) return std::string{reference};
  const Uri against{base};
  const Uri absolute{relative, against};
  return absolute.is_valid() ? std::optional{absolute.text()} : std::nullopt;
}

std::string percent_encode(std::string_view text) {
  std::string result(3 * text.size() + 1, '\0');
  if (text.empty()) return "";
  const char* end =
      uriEscapeExA(text.data(), text.data() + text.size(), result.data(), URI_FALSE, URI_FALSE);
  result.resize(end - result.data());
  return result;
}

std::map<std::string, std::string> query_of(std::string_view target) {
  std::map<std::string, std::string> values;
  const std::size_t mark = target.find('?');
  if (mark == std::string_view::npos) return values;
  UriQueryListA* list = nullptr;
  const char* end = target.data() + target.size();
  if (uriDissectQueryMallocA(&list, nullptr, &target[mark] + 1, end) != URI_SUCCESS) return values;
  for (const UriQueryListA* item = list; item != nullptr; item = item->next) {
    values[item->key] = item->value != nullptr ? item->value : "";
  }
  uriFreeQueryListA(list);
  return values;
}

}  // namespace http
