// A reply's body while it comes. It stays compressed until it is whole, so a server that stalls
// costs no more memory than the bytes that it has really sent.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace http {

// Each function throws net::Error, or std::bad_alloc.
class Body {
 public:
  explicit Body(bool is_compressed);
  ~Body();

  void add(std::string_view bytes);
  // For a body that is not yet whole: refuses one that already inflates to more than the limit.
  void check_so_far();
  // All of it, inflated.
  std::string take();

 private:
  class Inflater;

  bool is_compressed_;
  std::string sent_;
  std::unique_ptr<Inflater> checker_;
};

}  // namespace http
