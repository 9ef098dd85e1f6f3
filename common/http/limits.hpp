// How much a server may send before its source fails with the kind `limit`.
#pragma once

#include <cstddef>

#include "net/error.hpp"

namespace http {

inline constexpr std::size_t max_body = std::size_t{32} << 20;     // After inflating.
inline constexpr std::size_t max_headers = std::size_t{64} << 10;  // Interim replies included.
inline constexpr int max_redirects = 10;

inline void check_body_size(std::size_t size) {
  if (size > max_body) throw net::Error{net::ErrorKind::limit, "the body is over 32 MiB"};
}

}  // namespace http
