// Finds the articles in RSS 0.9x, 1.0 and 2.0, and in Atom.
#include <stdexcept>

#include "news/article_builder.hpp"
#include "news/feed.hpp"

namespace news {
namespace {

constexpr std::string_view rss_1_0 = "http://purl.org/rss/1.0/";
constexpr std::string_view rss_0_90 = "http://my.netscape.com/rdf/simple/0.9/";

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
    // An <item> in an unknown namespace usually belongs to an extension. But some feeds put their
    // articles in one, so such foreign items count until an item in a known one turns up.
    const bool is_known =
        is_named_so && is_one_of(tag.space, {root_space_, "", atom, rss_1_0, rss_0_90});
    if (is_known && !is_pointer && takes_foreign_items_) drop_foreign_items();
    if (article_depth_ > 0) return start_inside_article(tag);
    if (is_known || (is_named_so && takes_foreign_items_ && !tag.has_prefix)) {
      article_depth_ = tag.depth;
      if (is_pointer) return;
    }
    if (auto base = collector.absolute_link(bases_.back().url, tag.attribute("base"))) {
      bases_.push_back({tag.depth, std::move(*base)});
    }
    if (article_depth_ > 0) article_.emplace(tag, bases_.back().url);
  }

  void on_text(std::string_view text) override {
    if (field_text_ != nullptr && hidden_depth_ == 0) *field_text_ += text;
  }

  void on_end(int depth) override {
    if (depth == bases_.back().depth) bases_.pop_back();
    if (depth == hidden_depth_) hidden_depth_ = 0;
    if (!block_depths_.empty() && depth == block_depths_.back()) {
      on_text(" ");
      block_depths_.pop_back();
    }
    if (depth == article_depth_ + 1) field_text_ = nullptr;
    if (depth != article_depth_) return;
    if (article_) collector.add(article_->finish(collector));
    article_.reset();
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

  void drop_foreign_items() {
    if (article_depth_ > 0 && !article_) return;  // Nothing inside a pointer counts.
    takes_foreign_items_ = false;
    collector = {};
    article_.reset();
    field_text_ = nullptr;
    article_depth_ = 0;
  }

  void start_inside_article(const xml::Tag& tag) {
    if (article_ && tag.depth == article_depth_ + 1) field_text_ = article_->add_child(tag);
    if (field_text_ == nullptr || hidden_depth_ > 0) return;
    if (separates_words(lower_case(tag.name))) {
      *field_text_ += ' ';
      block_depths_.push_back(tag.depth);
    }
    if (tag.is("script") || tag.is("style")) hidden_depth_ = tag.depth;
  }

  bool takes_foreign_items_ = true;
  std::vector<Base> bases_;
  std::string_view root_space_;
  int article_depth_ = 0;          // Of the open <item> or <entry>, or 0.
  int hidden_depth_ = 0;           // Of the open <script> or <style>, or 0.
  std::vector<int> block_depths_;  // Of each open <p> and its like.
  std::optional<ArticleBuilder> article_;
  std::string* field_text_ = nullptr;  // Where text goes, inside a child that is kept.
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
