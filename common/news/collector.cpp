// Resolving even a short link copies its whole base, so the bases count towards a limit too.
#include "news/collector.hpp"

#include "http/spare_memory.hpp"
#include "http/url.hpp"
#include "news/limits.hpp"
#include "news/text.hpp"

namespace news {

std::optional<std::string> Collector::absolute_link(std::string_view base, std::string_view link) {
  link = trimmed(link);
  if (link.empty()) return std::nullopt;
  limits::link.check(link.size());
  if (is_web_address(link)) return std::string{link};
  limits::resolved.check(bytes_resolved_ += base.size() + link.size());
  std::optional<std::string> absolute = http::resolve(base, link);
  if (absolute) limits::link.check(absolute->size());
  return absolute;
}

void Collector::count_title(std::string_view as_written) {
  limits::title.check(as_written.size());
  limits::kept.check(bytes_kept_ += as_written.size());
}

void Collector::add(Article article) {
  limits::articles.check(articles_.size() + 1);
  if (article.url) limits::kept.check(bytes_kept_ += article.url->size());
  articles_.push_back(std::move(article));
}

Articles Collector::take() {
  http::leave_room_after(bytes_kept_ + articles_.size() * sizeof(Article));
  return std::move(articles_);
}

bool is_web_address(std::string_view link) {
  return same_but_for_case(link.substr(0, 7), "http://") ||
         same_but_for_case(link.substr(0, 8), "https://");
}

}  // namespace news
