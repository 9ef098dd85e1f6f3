// Gives libFuzzer's inputs to the subject that the variable FUZZ names. Besides a crash or a leak,
// it is a fault if an exception of the wrong type escapes, or if one of the promises below breaks.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "http/reply_reader.hpp"
#include "net/error.hpp"
#include "news/date.hpp"
#include "news/feed.hpp"
#include "news/source.hpp"
#include "news/text.hpp"
#include "servers/request.hpp"
#include "terminal/text.hpp"

namespace fuzz {
namespace {

void promise(bool is_kept, const char* what) {
  if (is_kept) return;
  std::fprintf(stderr, "Broken promise: %s\n", what);
  std::abort();
}

bool is_one_word(std::string_view text) {
  return std::none_of(text.begin(), text.end(), [](unsigned char c) { return c <= ' '; });
}

void feed(std::string_view bytes) {
  try {
    const http::Response response{http::Url::parse("http://a.example/b/c"), "", std::string{bytes}};
    for (const news::Article& article : news::read_feed(response)) {
      promise(terminal::is_utf8(article.title), "a title is UTF-8");
      promise(article.title == news::collapsed(article.title), "its white space is collapsed");
      promise(terminal::is_utf8(news::folded(article.title)), "it can be searched");
      promise(!article.url || article.url->find(':') != std::string::npos, "a link is absolute");
    }
  } catch (const net::Error& error) {
    const std::string_view cause = error.what();
    // A cause may quote the input, and the fuzzer learns the words that are compared here.
    promise(cause.find("Unregistered") == cause.npos || bytes.find("Unregistered") != bytes.npos,
            "a refusal names its cause");
    promise(!cause.starts_with("there is not enough memory"), "a small feed fits in memory");
  }
}

void date(std::string_view text) {
  const std::optional<std::string> utc = news::read_date(text);
  promise(!utc || news::read_date(*utc) == utc, "a date that is written can be read back");
}

void list(std::string_view bytes) {
  try {
    const auto listings = news::parse_source_list(bytes, [](const std::string&) {});
    for (const news::Source& source : news::make_sources(listings, "a b")) {
      promise(!source.name.empty() && terminal::is_utf8(source.name), "a source has a name");
    }
  } catch (const std::invalid_argument&) {
    return;
  }
}

// A base, and on the next line a link.
void url(std::string_view text) {
  const std::string_view base = text.substr(0, text.find('\n'));
  const std::string_view link = text.substr(std::min(base.size() + 1, text.size()));
  http::query_of(link);
  std::optional<http::Url> parsed;
  try {
    parsed = http::Url::parse(http::resolve(base, link).value_or(""));
  } catch (const std::invalid_argument&) {
    return;
  }
  promise(is_one_word(parsed->text()), "a URL cannot break out of its request's line");
  promise(http::Url::parse(parsed->text()).text() == parsed->text(), "a URL can be read back");
}

// The status and the body, or nothing for a reply that is refused.
std::optional<std::string> read_reply(std::string_view bytes, std::size_t piece) {
  try {
    http::ReplyReader reader;
    for (std::size_t at = 0; at < bytes.size(); at += piece) reader.read(bytes.substr(at, piece));
    reader.read("");
    return std::to_string(reader.reply().status) + reader.reply().body;
  } catch (const net::Error&) {
    return std::nullopt;
  }
}

void reply(std::string_view bytes) {
  const std::optional<std::string> whole = read_reply(bytes, bytes.size());
  for (const std::size_t piece : {1, 3}) {
    promise(read_reply(bytes, piece) == whole, "a reply is the same in any pieces");
  }
}

// The targets that would be served.
std::vector<std::string> read_requests(std::string_view bytes, std::size_t piece) {
  std::vector<std::string> targets;
  std::string input;
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    input += bytes.substr(at, piece);
    while (const auto taken = take_request(input)) {
      if (taken->refusal) return targets;
      targets.push_back(taken->target);
    }
  }
  return targets;
}

void request(std::string_view bytes) {
  promise(read_requests(bytes, 7) == read_requests(bytes, bytes.size()),
          "requests are the same in any pieces");
}

auto chosen_subject() {
  const std::map<std::string_view, void (*)(std::string_view)> subjects{
      {"feed", feed}, {"date", date},   {"list", list},
      {"url", url},   {"reply", reply}, {"request", request}};
  const char* name = std::getenv("FUZZ");
  if (name != nullptr && subjects.contains(name)) return subjects.at(name);
  std::fputs("Set FUZZ to feed, date, list, url, reply or request.\n", stderr);
  std::_Exit(2);
}

}  // namespace
}  // namespace fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto subject = fuzz::chosen_subject();
  subject({reinterpret_cast<const char*>(data), size});
  return 0;
}
