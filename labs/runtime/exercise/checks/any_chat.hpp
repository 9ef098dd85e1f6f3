// An answer's chat server, with its types hidden. adapter/chat.hpp implements this.
#pragma once

#include "chat_limits.hpp"
#include "net/descriptor.hpp"
#include "reactor.hpp"

namespace proxy {

// Runs serve_chat to its end, having set `request_stop`. Gives false if it is not written.
bool run_chat(Reactor& reactor, net::Descriptor& listener, const ChatLimits& limits,
              Callback& request_stop);

}  // namespace proxy
