// Makes memory run out early, in code that is ready for it. Each function throws std::bad_alloc.
#pragma once

#include <algorithm>
#include <new>

#include "http/limits.hpp"

namespace http {

inline void check_room_for(std::size_t size) {
  void* volatile room = ::operator new(size);  // Volatile, or the compiler would skip the asking.
  ::operator delete(room);
}

// A source that has just taken `size` bytes must leave free memory in proportion. When memory runs
// short it is therefore a large source that fails, and not a small one, the loop or the report.
inline void leave_room_after(std::size_t size) {
  check_room_for(std::min((std::size_t{1} << 20) + 8 * size, max_body));
}

}  // namespace http
