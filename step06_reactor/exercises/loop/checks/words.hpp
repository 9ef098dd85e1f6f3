// What the loop's stories say besides what the kernel's do.
#pragma once

#include <array>
#include <string>

#include "kernel/words.hpp"
#include "loop/any_loop.hpp"

namespace unblock_checks {

inline std::string in_words(Interest interest) {
  return std::array{"read", "write", "read_or_write"}.at(static_cast<std::size_t>(interest));
}

// Where real projects have met the bugs that the checks know.
namespace shipped {

inline const std::string restarted_wait =
    "\nCap'n Proto shipped this bug: https://github.com/capnproto/capnproto/issues/580";
inline const std::string old_event =
    "\nlibuv had this bug: https://github.com/joyent/libuv/pull/968";
inline const std::string cancelled_timer =
    "\nIt was reported against muduo: https://github.com/chenshuo/muduo/issues/668";
inline const std::string freed_timer =
    "\nDefold shipped this bug: https://github.com/defold/defold/pull/12633";
inline const std::string starving_timer =
    "\nlibuv shipped this bug: https://github.com/libuv/libuv/issues/4245";
inline const std::string starving_tick =
    "\nReactPHP added futureTick to cure it: https://github.com/reactphp/reactphp/pull/249";
inline const std::string stale_clock =
    "\nlibuv shipped this bug: https://github.com/libuv/libuv/issues/2901";
inline const std::string remembered_time =
    "\nlibuv's users met early timers: https://github.com/libuv/libuv/issues/1068";
inline const std::string changed_date =
    "\nIt was reported against muduo: https://github.com/chenshuo/muduo/issues/168";

}  // namespace shipped
}  // namespace unblock_checks
