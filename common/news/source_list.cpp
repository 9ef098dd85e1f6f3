// Source lists: a feed reader's OPML export, or lines of text.
#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <fstream>
#include <optional>
#include <stdexcept>
#include <system_error>
#include <utility>

#include "news/source.hpp"
#include "news/text.hpp"
#include "news/xml.hpp"

namespace news {
namespace {

constexpr std::size_t max_list_size = std::size_t{16} << 20;

// Reads in pieces, since the file may be a pipe, whose size cannot be asked for.
std::string read_file(const std::filesystem::path& file) {
  if (std::error_code unknown; is_directory(file, unknown)) {
    throw std::invalid_argument{"it is a folder"};
  }
  std::ifstream in{file, std::ios::binary};
  if (!in) throw std::invalid_argument{std::generic_category().message(errno)};
  std::string bytes;
  for (std::array<char, 65536> buffer; in.read(buffer.data(), buffer.size()).gcount() > 0;) {
    bytes.append(buffer.data(), in.gcount());
    if (bytes.size() > max_list_size) throw std::invalid_argument{"it is over 16 MiB"};
  }
  return bytes;
}

void add(std::vector<Listing>& listings, Listing listing) {
  if (listings.size() == max_sources) throw std::invalid_argument{"it has over 10,000 sources"};
  listings.push_back(std::move(listing));
}

// Browsers once passed a subscription on as feed://host/path, or as feed:https://host/path.
std::string without_feed_scheme(std::string_view url) {
  if (!same_but_for_case(url.substr(0, 5), "feed:")) return std::string{url};
  url.remove_prefix(5);
  return (url.starts_with("//") ? "http:" : "") + std::string{url};
}

// Only gathers an export's entries. A warning here would be repeated if the reading started again.
struct OpmlReader final : xml::Reader {
  struct Entry {
    std::string name;
    std::string url;
    int line;
  };

  void on_start(const xml::Tag& tag) override {
    if (tag.depth == 1 && tag.name != "opml") {
      throw std::invalid_argument{"it is XML but not OPML (a feed's own URL goes after --source)"};
    }
    // An outline that has children and no URL is a folder, even if its type says "rss".
    if (std::exchange(may_be_folder, false)) entries.pop_back();
    if (!tag.is("outline")) return;
    const std::string url = without_feed_scheme(trimmed(tag.attribute("xmlUrl")));
    if (url.empty() && tag.attribute("type") != "rss") return;
    may_be_folder = url.empty();
    const bool has_text = !trimmed(tag.attribute("text")).empty();
    entries.push_back({std::string{tag.attribute(has_text ? "text" : "title")}, url, tag.line});
  }

  void on_end(int /*depth*/) override { may_be_folder = false; }

  std::vector<Entry> entries;
  bool may_be_folder = false;
};

std::vector<Listing> read_opml(std::string_view bytes, const OnLeftOut& on_left_out) {
  OpmlReader found;
  xml::read(bytes, "", [&]() -> xml::Reader& { return found = OpmlReader{}; });
  std::vector<Listing> listings;
  for (const auto& [name, url, line] : found.entries) {
    std::optional<Listing> listing;
    try {
      listing = make_listing(name, url);
    } catch (const std::invalid_argument& error) {
      on_left_out(fmt::format("line {}: left out {:.200}: {}", line,
                              name.empty() ? "an entry" : name, error.what()));
    }
    if (listing) add(listings, std::move(*listing));
  }
  return listings;
}

// A # that follows the URL after a space begins a comment. Without the space it is a fragment.
std::string_view without_comment(std::string_view line) {
  if (line.starts_with('#')) return "";
  const std::size_t url = line.find("://");
  return line.substr(0, std::min(line.find(" #", url), line.find("\t#", url)));
}

Listing read_line(std::string_view line, long number) {
  try {
    return parse_listing(line);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument{fmt::format("line {}: {}", number, error.what())};
  }
}

std::vector<Listing> read_lines(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw std::invalid_argument{"it is UTF-16 or is not text; save it as UTF-8"};
  }
  std::vector<Listing> listings;
  for (long number = 1; !text.empty(); ++number) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    std::string_view line = text.substr(0, end);
    text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
    // Any line may begin with a byte-order mark, since lists get joined end to end.
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    line = without_comment(trimmed(line));
    if (!line.empty()) add(listings, read_line(line, number));
  }
  return listings;
}

}  // namespace

std::vector<Listing> parse_source_list(std::string_view bytes, const OnLeftOut& on_left_out) {
  // To find the first character in any encoding, skip white space, a byte-order mark and zeros.
  using namespace std::string_view_literals;
  const std::size_t first = bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xFF\xFE\0"sv);
  const bool is_xml = first != std::string::npos && bytes[first] == '<';
  std::vector<Listing> listings = is_xml ? read_opml(bytes, on_left_out) : read_lines(bytes);
  if (listings.empty()) throw std::invalid_argument{"it lists no source that can be fetched"};
  return listings;
}

std::vector<Listing> read_source_list(const std::filesystem::path& file,
                                      const OnLeftOut& on_left_out) {
  try {
    return parse_source_list(read_file(file), [&](const std::string& what) {
      on_left_out(file.string() + ": " + what);
    });
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument{file.string() + ": " + error.what()};
  }
}

}  // namespace news
