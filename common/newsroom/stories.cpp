// One template for each of RSS, Atom and JSON Feed.
#include "newsroom/stories.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>

#include "terminal/text.hpp"

namespace newsroom {
namespace {

constexpr std::array<std::string_view, 24> headlines{
    "Five questions about {} that remain open",
    "Council sets aside more money for {}",
    "What schools now teach about {}",
    "A quiet year for {}, figures show",
    "Museum opens a new wing on {}",
    "Volunteers map a century of {}",
    "Experts disagree on the future of {}",
    "Small town becomes a centre for {}",
    "Readers write in about {}",
    "New rules on {} take effect in spring",
    "The long road to understanding {}",
    "Festival of {} draws record crowds",
    "Inquiry into {} hears final evidence",
    "Why everyone is talking about {}",
    "Island library lends out books on {}",
    "Survey finds growing interest in {}",
    "A beginner's guide to {}",
    "Old letters shed new light on {}",
    "Students win prize for work on {}",
    "Talks on {} resume after a break",
    "In pictures: a week of {}",
    "Night classes in {} are full again",
    "Report on {} is delayed until autumn",
    "Ten years on, a fresh look at {}",
};
constexpr std::array<std::string_view, 5> subjects{"tides", "bees", "railways", "glaciers", "maps"};
constexpr std::string_view summary =
    "The full story is invented, like the agency that tells it. It is here to give the feed the "
    "length of a real one, in which most of the bytes are text that an aggregator never shows.";

struct Format {
  std::string_view content_type;
  std::string_view opening;
  std::string_view item;
  std::string_view separator;
  std::string_view closing;
};

constexpr std::array<Format, 3> formats{{
    {"application/rss+xml",
     "<?xml version=\"1.0\"?>\n<rss version=\"2.0\"><channel><title>{0}</title>"
     "<link>https://{0}.example/</link><description>Invented news</description>\n",
     "<item><title>{0}</title><link>{1}</link>\n"
     "<pubDate>Sun, 01 Mar 2026 {2}:00 GMT</pubDate><description>{3}</description></item>",
     "\n", "\n</channel></rss>\n"},
    {"application/atom+xml",
     "<?xml version=\"1.0\"?>\n<feed xmlns=\"http://www.w3.org/2005/Atom\"><title>{0}</title>"
     "<id>https://{0}.example/</id><updated>2026-03-01T18:00:00Z</updated>\n",
     "<entry><title>{0}</title><link href=\"{1}\"/><id>{1}</id>\n"
     "<updated>2026-03-01T{2}:00Z</updated><summary>{3}</summary></entry>",
     "\n", "\n</feed>\n"},
    {"application/feed+json",
     "{{\"version\": \"https://jsonfeed.org/version/1.1\", \"title\": \"{0}\", \"items\": [\n",
     "{{\"title\": \"{0}\", \"url\": \"{1}\", \"id\": \"{1}\",\n"
     " \"date_published\": \"2026-03-01T{2}:00Z\", \"content_text\": \"{3}\"}}",
     ",\n", "\n]}\n"},
}};

// An RSS title may be HTML, so there the markup characters are escaped twice over.
std::string escaped(const std::string& topic, std::size_t format) {
  constexpr std::array<std::string_view, 3> escapes{"&amp;#{};", "&#{};", "\\u{:04x}"};
  std::string text;
  for (const char c : terminal::printable(topic)) {
    const bool is_special = std::string_view{"<>&\"\\"}.find(c) != std::string_view::npos;
    text += is_special ? fmt::format(fmt::runtime(escapes.at(format)), int{c}) : std::string{c};
  }
  return text;
}

}  // namespace

Feed write_feed(std::size_t number, const std::string& name, const std::string& topic,
                std::size_t size) {
  const Format& format = formats.at(number % formats.size());
  const std::string subject = escaped(topic, number % formats.size());
  std::string body = fmt::format(fmt::runtime(format.opening), name);
  for (std::size_t count = 0; size > 0 ? body.size() < size : count < 3; ++count) {
    const std::size_t story = 3 * number + count;
    const std::string title =
        fmt::format(fmt::runtime(headlines.at(story % headlines.size())),
                    topic.empty() ? subjects.at(story % subjects.size()) : subject);
    if (count > 0) body += format.separator;
    body += fmt::format(fmt::runtime(format.item), title,
                        fmt::format("https://{}.example/{}", name, count + 1),
                        fmt::format("{:02}:{:02}", 17 - count % 12, story * 7 % 60), summary);
  }
  return {std::string{format.content_type}, body += format.closing};
}

}  // namespace newsroom
