// From one RSS <item> or Atom <entry> to an article. Only the few children that make a headline are
// held. Namespaces matter: media:title is not an item's title.
#pragma once

#include <array>

#include "news/collector.hpp"
#include "news/date.hpp"
#include "news/html.hpp"
#include "news/text.hpp"
#include "news/xml.hpp"

namespace news {

inline constexpr std::string_view atom = "http://www.w3.org/2005/Atom";
inline constexpr std::string_view dublin_core = "http://purl.org/dc/elements/1.1/";
inline constexpr std::string_view dublin_terms = "http://purl.org/dc/terms/";
inline constexpr std::string_view alternate_in_full =
    "http://www.iana.org/assignments/relation/alternate";

class ArticleBuilder {
 public:
  ArticleBuilder(const xml::Tag& tag, std::string base)
      : is_entry_{tag.is("entry")}, space_{tag.space}, base_{std::move(base)} {}

  // Returns where that child's text is to go, if it is wanted.
  std::string* add_child(const xml::Tag& tag) {
    static constexpr std::array<std::string_view, 10> names{
        "title",     "link",   "id",   "guid",    "pubDate",
        "published", "issued", "date", "updated", "modified"};
    const auto name = std::find_if(names.begin(), names.end(), [&](auto n) { return tag.is(n); });
    if (name == names.end()) return nullptr;
    if (!is_one_of(tag.space, {space_, "", atom, dublin_core, dublin_terms})) return nullptr;
    if (*name == "link" && is_one_of(lower_case(trimmed(tag.attribute("rel"))),
                                     {"", "alternate", alternate_in_full})) {
      alternates_.push_back(
          {tag.space, std::string{tag.attribute("base")}, std::string{tag.attribute("href")}});
    }
    if (child(tag.space, *name).exists()) return nullptr;
    fields_.push_back({tag.space, *name, "", std::string{tag.attribute("base")},
                       is_one_of(tag.attribute("type"), {"html", "text/html"}),
                       same_but_for_case(tag.attribute("isPermaLink"), "false")});
    return &fields_.back().text;
  }

  Article finish(Collector& collector) const {
    return is_entry_ ? as_entry(collector) : as_item(collector);
  }

 private:
  struct Field {
    bool exists() const { return !name.empty(); }

    std::string_view space;
    std::string_view name;
    std::string text;
    std::string base;
    bool is_html = false;
    bool is_not_permalink = false;
  };

  struct Alternate {
    std::string_view space;
    std::string base;
    std::string href;
  };

  const Field& child(std::string_view space, std::string_view name) const {
    static const Field none{};
    for (const Field& each : fields_) {
      if (each.name == name && each.space == space) return each;
    }
    return none;
  }

  // The child of that name in the article's own namespace, or failing that, in no namespace.
  const Field& own(std::string_view name) const {
    const Field& found = child(space_, name);
    return found.exists() ? found : child("", name);
  }

  static std::optional<std::string> first_date(std::initializer_list<const Field*> candidates) {
    for (const Field* candidate : candidates) {
      if (auto date = candidate->exists() ? read_date(candidate->text) : std::nullopt) return date;
    }
    return std::nullopt;
  }

  std::optional<std::string> link(Collector& collector, std::string_view base,
                                  std::string_view text) const {
    const std::optional<std::string> own_base = collector.absolute_link(base_, base);
    return collector.absolute_link(own_base ? *own_base : base_, text);
  }

  std::optional<std::string> alternate(Collector& collector, std::string_view space) const {
    for (const Alternate& each : alternates_) {
      if (each.space != space) continue;
      if (auto url = link(collector, each.base, each.href)) return url;
    }
    return std::nullopt;
  }

  Article as_entry(Collector& collector) const {
    const Field& title = own("title");
    collector.count_title(title.text);
    std::optional<std::string> url = alternate(collector, own("link").space);
    if (const std::string& id = own("id").text; !url && is_web_address(trimmed(id))) {
      url = link(collector, "", id);
    }
    // "issued" and "modified" are Atom 0.3's names.
    return {collapsed(title.is_html ? html_to_text(title.text) : title.text), std::move(url),
            first_date({&own("published"), &own("issued"), &own("updated"), &own("modified")})};
  }

  Article as_item(Collector& collector) const {
    const Field& title = own("title").exists() ? own("title") : child(dublin_core, "title");
    collector.count_title(title.text);
    std::optional<std::string> url = link(collector, own("link").base, own("link").text);
    if (!url) url = alternate(collector, atom);
    // A guid is a link unless it says not, but many that are mere numbers forget to say so.
    if (const Field& guid = own("guid"); !url && !guid.is_not_permalink) {
      const std::string_view text = trimmed(guid.text);
      if (is_web_address(text) || text.starts_with('/')) url = link(collector, "", text);
    }
    return {collapsed(maybe_html_to_text(title.text)), std::move(url),
            first_date({&own("pubDate"), &child(atom, "published"), &child(dublin_terms, "issued"),
                        &child(dublin_core, "date"), &child(atom, "updated"),
                        &child(dublin_terms, "modified")})};
  }

  bool is_entry_;
  std::string_view space_;
  std::string base_;
  std::vector<Field> fields_;  // The first of each name in each namespace.
  std::vector<Alternate> alternates_;
};

}  // namespace news
