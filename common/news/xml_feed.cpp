// RSS 0.9x, 1.0 and 2.0, and Atom. Namespaces matter: media:title is not an item's title.
#include <stdexcept>

#include "news/date.hpp"
#include "news/feed_formats.hpp"
#include "news/text.hpp"
#include "news/xml.hpp"

namespace news {
namespace {

using xml::attribute;
using xml::child;
using xml::Element;
using xml::text_of;

constexpr std::string_view atom = "http://www.w3.org/2005/Atom";
constexpr std::string_view dublin_core = "http://purl.org/dc/elements/1.1/";
constexpr std::string_view dublin_terms = "http://purl.org/dc/terms/";
constexpr std::string_view rss_1_0 = "http://purl.org/rss/1.0/";
constexpr std::string_view rss_0_90 = "http://my.netscape.com/rdf/simple/0.9/";

// The base for links in `element`, given the one outside it.
std::string base_within(Element element, const std::string& outside) {
  return absolute_link(outside, attribute(element, "base")).value_or(outside);
}

std::optional<std::string> first_date(std::initializer_list<Element> candidates) {
  for (const Element candidate : candidates) {
    if (candidate == nullptr) continue;
    if (auto date = read_date(text_of(candidate))) return date;
  }
  return std::nullopt;
}

std::optional<std::string> atom_link(Element entry, std::string_view space,
                                     const std::string& base) {
  for (const Element link : xml::children(entry, space, "link")) {
    const std::string relation = attribute(link, "rel");
    if (!relation.empty() && relation != "alternate") continue;
    if (auto url = absolute_link(base_within(link, base), attribute(link, "href"))) return url;
  }
  return std::nullopt;
}

Article read_entry(Element entry, const std::string& base) {
  const std::string_view space = xml::namespace_of(entry);
  const Element title = child(entry, space, "title");
  const std::string type = attribute(title, "type");
  const bool is_html = type == "html" || type == "text/html";
  // "issued" and "modified" are Atom 0.3's names.
  return {collapsed(is_html ? xml::html_to_text(text_of(title)) : text_of(title)),
          atom_link(entry, space, base),
          first_date({child(entry, space, "published"), child(entry, space, "issued"),
                      child(entry, space, "updated"), child(entry, space, "modified")})};
}

// RSS never said whether a title is HTML. A "<" with no sign of markup is taken for text, which
// keeps "vector<int>" and "x < y" whole.
std::string rss_title(std::string title) {
  const std::string lower = lower_case(title);
  for (const std::string_view sign : {"</", "/>", "<br", "<img "}) {
    if (lower.find(sign) != std::string::npos) return xml::html_to_text(title);
  }
  if (title.find('&') == std::string::npos || title.find(';') == std::string::npos) return title;
  std::string escaped;
  for (const char c : title) c == '<' ? escaped += "&lt;" : escaped += c;
  return xml::html_to_text(escaped);
}

std::optional<std::string> rss_link(Element item, const std::string& base) {
  const std::string_view space = xml::namespace_of(item);
  const Element link = child(item, space, "link");
  if (auto url = absolute_link(base_within(link, base), text_of(link))) return url;
  if (auto url = atom_link(item, atom, base)) return url;
  // A guid is a link unless it says not, but many that are mere numbers forget to say so.
  const Element guid = child(item, space, "guid");
  const std::string text{trimmed(text_of(guid))};
  const bool is_link = lower_case(attribute(guid, "isPermaLink")) != "false" &&
                       (text.starts_with("http") || text.starts_with('/'));
  return is_link ? absolute_link(base, text) : std::nullopt;
}

Article read_item(Element item, const std::string& base) {
  const std::string_view space = xml::namespace_of(item);
  const Element title = child(item, space, "title");
  return {collapsed(rss_title(text_of(title ? title : child(item, dublin_core, "title")))),
          rss_link(item, base),
          first_date({child(item, space, "pubDate"), child(item, atom, "published"),
                      child(item, dublin_terms, "issued"), child(item, dublin_core, "date"),
                      child(item, atom, "updated"), child(item, dublin_terms, "modified")})};
}

Articles read_each(const std::vector<Element>& elements, const std::string& base,
                   Article (*read)(Element, const std::string&)) {
  Articles articles;
  articles.reserve(elements.size());
  for (const Element element : elements)
    articles.push_back(read(element, base_within(element, base)));
  return articles;
}

}  // namespace

Articles read_xml_feed(const http::Response& response) {
  const xml::Document document = xml::parse(response.body, response.charset);
  const Element root = xmlDocGetRootElement(document.get());
  const std::string_view kind = xml::name_of(root);
  const std::string_view space = xml::namespace_of(root);
  const std::string base = base_within(root, response.url.text());

  if (kind == "feed") return read_each(xml::children(root, space, "entry"), base, read_entry);
  if (const Element channel = child(root, space, "channel"); channel && kind == "rss") {
    return read_each(xml::children(channel, space, "item"), base_within(channel, base), read_item);
  }
  for (const std::string_view version : {rss_1_0, rss_0_90}) {
    if (kind == "RDF" && child(root, version, "channel") != nullptr) {
      return read_each(xml::children(root, version, "item"), base, read_item);
    }
  }
  throw std::invalid_argument{"<" + std::string{kind.substr(0, 40)} + "> holds no RSS or Atom"};
}

}  // namespace news
