// How much a server may send before its source fails with the kind `limit`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <new>

#include "net/error.hpp"

namespace http {

inline constexpr std::size_t max_body = std::size_t{32} << 20;     // After inflating.
inline constexpr std::size_t max_headers = std::size_t{64} << 10;  // Interim replies included.
inline constexpr int max_redirects = 10;

inline void check_body_size(std::size_t size) {
  if (size > max_body) throw net::Error{net::ErrorKind::limit, "the body is over 32 MiB"};
}

// Throws std::bad_alloc unless that much memory could be had.
inline void check_room_for(std::size_t size) {
  void* volatile room = ::operator new(size);
  ::operator delete(room);
}

// For a source that has just taken `size` bytes: the more that is, the more it must leave. So when
// memory runs short it is a large source that fails, in a place that expects it, and not a small
// one, the loop or the report.
inline void leave_room_after(std::size_t size) {
  check_room_for(std::min((std::size_t{1} << 20) + 8 * size, max_body));
}

}  // namespace http
