// The poller that suits this system.
#pragma once

#include <memory>

#include "poller.hpp"

namespace unblock {

// For `Reactor reactor{best_poller()}`: epoll on Linux, kqueue on macOS and the BSDs, or else poll.
std::unique_ptr<Poller> best_poller();

}  // namespace unblock
