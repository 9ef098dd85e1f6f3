// Undoes gzip as the bytes come, so that a small bomb is refused before it has gone off.
#pragma once

#include <zlib.h>

#include <string>
#include <string_view>

namespace http {

class Inflater {
 public:
  Inflater();
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater();

  // Appends to `body`. Throws net::Error.
  void inflate(std::string_view bytes, std::string& body);
  bool is_whole() const { return is_whole_; }

 private:
  z_stream stream_{};
  bool is_whole_ = false;
};

}  // namespace http
