// How the story names things.
#pragma once

#include <poll.h>

#include <span>
#include <string>

#include "task.hpp"

namespace mine {

std::string in_words(Clock::duration time);
std::string in_words(Interest interest);
// "POLLIN|POLLOUT".
std::string events_in_words(int events);
// "{5: POLLIN, 6: POLLOUT}", of the `events` or the `revents`.
std::string in_words(std::span<const pollfd> entries, short pollfd::*which);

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
}  // namespace mine
