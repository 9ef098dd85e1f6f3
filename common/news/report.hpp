// What each source answered, in the order given, and how that is printed.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/error.hpp"
#include "news/article.hpp"
#include "news/source.hpp"

namespace news {

class Report {
 public:
  Report(std::string topic, const std::vector<Source>& sources);

  // From a source that cannot search, keeps only the articles whose title has the topic in it.
  void add(const Source& source, Articles articles);
  void add(const Source& source, const net::Error& error);

  // What add() kept.
  const Articles& articles(const Source& source) const {
    return entries_.at(source.position).articles;
  }
  // How many answers and errors have been added.
  std::size_t outcomes() const { return outcomes_; }

  // These print a piece at a time, so that the news is never in memory twice.
  using Print = std::function<void(std::string_view)>;
  void print_json(const Print& print) const;
  void print_headlines(const Print& print, bool in_colour) const;

 private:
  struct Entry {
    std::string name;
    Articles articles;
    std::optional<net::Error> error;
  };

  std::string topic_;
  std::vector<Entry> entries_;
  std::size_t outcomes_ = 0;
};

}  // namespace news
