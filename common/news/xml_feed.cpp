// RSS 0.9x, 1.0 and 2.0, and Atom. Only the few parts that make a headline are held, and only until
// their article ends. Namespaces matter: media:title is not an item's title.
#include <array>
#include <stdexcept>

#include "news/collector.hpp"
#include "news/date.hpp"
#include "news/feed_formats.hpp"
#include "news/html.hpp"
#include "news/text.hpp"
#include "news/xml.hpp"

namespace news {
namespace {

constexpr std::string_view atom = "http://www.w3.org/2005/Atom";
constexpr std::string_view dublin_core = "http://purl.org/dc/elements/1.1/";
constexpr std::string_view dublin_terms = "http://purl.org/dc/terms/";
constexpr std::string_view rss_1_0 = "http://purl.org/rss/1.0/";
constexpr std::string_view rss_0_90 = "http://my.netscape.com/rdf/simple/0.9/";
constexpr std::string_view alternate_in_full = "http://www.iana.org/assignments/relation/alternate";

// One <item> or <entry>, as it is written.
class Draft {
 public:
  Draft(const xml::Tag& tag, std::string base)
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
    parts_.push_back({tag.space, *name, "", std::string{tag.attribute("base")},
                      is_one_of(tag.attribute("type"), {"html", "text/html"}),
                      same_but_for_case(tag.attribute("isPermaLink"), "false")});
    return &parts_.back().text;
  }

  Article finish(Collector& collector) const {
    return is_entry_ ? as_entry(collector) : as_item(collector);
  }

 private:
  struct Part {
    bool exists() const { return !name.empty(); }

    std::string_view space;
    std::string_view name;
    std::string text;
    std::string base;
    bool is_html = false;
    bool is_no_link = false;
  };

  struct Alternate {
    std::string_view space;
    std::string base;
    std::string href;
  };

  const Part& child(std::string_view space, std::string_view name) const {
    static const Part none{};
    for (const Part& each : parts_) {
      if (each.name == name && each.space == space) return each;
    }
    return none;
  }

  // The child of that name in the article's own namespace, or failing that, in no namespace.
  const Part& own(std::string_view name) const {
    const Part& found = child(space_, name);
    return found.exists() ? found : child("", name);
  }

  static std::optional<std::string> first_date(std::initializer_list<const Part*> candidates) {
    for (const Part* candidate : candidates) {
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
    const Part& title = own("title");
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
    const Part& title = own("title").exists() ? own("title") : child(dublin_core, "title");
    collector.count_title(title.text);
    std::optional<std::string> url = link(collector, own("link").base, own("link").text);
    if (!url) url = alternate(collector, atom);
    // A guid is a link unless it says not, but many that are mere numbers forget to say so.
    if (const Part& guid = own("guid"); !url && !guid.is_no_link) {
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
  std::vector<Part> parts_;  // The first of each name in each namespace.
  std::vector<Alternate> alternates_;
};

[[noreturn]] void refuse_root(std::string_view name) {
  throw std::invalid_argument{"<" + std::string{name.substr(0, 40)} + "> holds no RSS or Atom"};
}

// Finds items and entries at any depth, because feeds put them beside the channel, or wrap them.
class FeedReader final : public xml::Reader {
 public:
  explicit FeedReader(const std::string& url) : bases_{{0, url}} {}

  void on_start(const xml::Tag& tag) override {
    if (tag.depth == 1) start_root(tag);
    if (tag.depth == 2 && tag.is("channel")) is_feed = true;
    const bool is_named_so = tag.is("item") || tag.is("entry");
    // In RSS 1.0, an <item> with a resource is no article, but only points to one.
    const bool is_pointer = is_named_so && !tag.attribute("resource").empty();
    // An <item> in an unknown namespace, a stranger, usually belongs to an extension. But some
    // feeds put their articles in one, so strangers count until an item in a known one turns up.
    const bool is_known =
        is_named_so && is_one_of(tag.space, {root_space_, "", atom, rss_1_0, rss_0_90});
    if (is_known && !is_pointer && takes_strangers_) forget_strangers();
    if (article_depth_ > 0) return start_inside_article(tag);
    if (is_known || (is_named_so && takes_strangers_ && !tag.has_prefix)) {
      article_depth_ = tag.depth;
      if (is_pointer) return;
    }
    if (auto base = collector.absolute_link(bases_.back().url, tag.attribute("base"))) {
      bases_.push_back({tag.depth, std::move(*base)});
    }
    if (article_depth_ > 0) draft_.emplace(tag, bases_.back().url);
  }

  void on_text(std::string_view text) override {
    if (wanted_ != nullptr && hidden_depth_ == 0) *wanted_ += text;
  }

  void on_end(int depth) override {
    if (depth == bases_.back().depth) bases_.pop_back();
    if (depth == hidden_depth_) hidden_depth_ = 0;
    if (depth == article_depth_ + 1) wanted_ = nullptr;
    if (depth != article_depth_) return;
    if (draft_) collector.add(draft_->finish(collector));
    draft_.reset();
    article_depth_ = 0;
  }

  Collector collector;
  std::string root;
  bool is_feed = false;  // Even if it has no articles.

 private:
  struct Base {
    int depth;
    std::string url;
  };

  void start_root(const xml::Tag& tag) {
    is_feed = tag.is("feed");
    if (!is_feed && !tag.is("rss") && !tag.is("RDF")) refuse_root(tag.name);
    root = tag.name;
    root_space_ = tag.space;
  }

  void forget_strangers() {
    if (article_depth_ > 0 && !draft_) return;  // Nothing inside a pointer counts.
    takes_strangers_ = false;
    collector = {};
    draft_.reset();
    wanted_ = nullptr;
    article_depth_ = 0;
  }

  void start_inside_article(const xml::Tag& tag) {
    if (draft_ && tag.depth == article_depth_ + 1) wanted_ = draft_->add_child(tag);
    if (wanted_ == nullptr || hidden_depth_ > 0) return;
    if (tag.name == "br") *wanted_ += ' ';
    if (tag.name == "script" || tag.name == "style") hidden_depth_ = tag.depth;
  }

  bool takes_strangers_ = true;
  std::vector<Base> bases_;
  std::string_view root_space_;
  int article_depth_ = 0;  // Of the open <item> or <entry>, or 0.
  int hidden_depth_ = 0;   // Of the open <script> or <style>, or 0.
  std::optional<Draft> draft_;
  std::string* wanted_ = nullptr;
};

}  // namespace

Articles read_xml_feed(const http::Response& response) {
  std::optional<FeedReader> found;
  xml::read(response.body, response.charset,
            [&]() -> xml::Reader& { return found.emplace(response.url.text()); });
  if (!found->is_feed && found->collector.is_empty()) refuse_root(found->root);
  return found->collector.take();
}

}  // namespace news
