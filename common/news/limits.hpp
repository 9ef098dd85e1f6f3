// How much a feed may hold. Each limit is far above real feeds, and keeps the cost of reading one
// in proportion to its size. docs/sources.md gives the reasons.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace news {

struct OverLimit : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

struct Limit {
  void check(std::size_t count) const {
    if (count > most) throw OverLimit{std::string{"it has "} + description};
  }

  std::size_t most;
  const char* description;
};

namespace limits {

inline constexpr Limit articles{50'000, "over 50,000 articles"};
inline constexpr Limit title{64 << 10, "a title of over 64 KiB"};
inline constexpr Limit link{16 << 10, "a link or xml:base of over 16 KiB"};
inline constexpr Limit kept{8 << 20, "over 8 MiB of titles and links"};
inline constexpr Limit resolved{4 << 20, "over 4 MiB of relative links, counting each one's base"};

inline constexpr Limit nodes{500'000, "over 500,000 nodes"};
inline constexpr Limit depth{256, "over 256 levels of nesting"};

inline constexpr Limit attributes{1000, "a tag with over 1,000 attributes"};
inline constexpr std::size_t many_attributes = 100;
inline constexpr Limit large_tags{20, "over 20 tags with more than 100 attributes each"};
inline constexpr Limit names{10'000, "over 10,000 different names"};
inline constexpr Limit name{1000, "a name or namespace of over 1,000 bytes"};
inline constexpr Limit namespaces{100, "over 100 namespaces in force at once"};
inline constexpr Limit references{2'000'000, "over 2,000,000 references, such as &amp;"};

}  // namespace limits
}  // namespace news
