// The answer's serve_chat, for the checks.
#pragma once

#include "../checks/any_chat.hpp"
#include "unwritten.hpp"

namespace proxy {

template <class Later>
bool run_chat_if_written(Reactor& reactor, net::Descriptor& listener, const ChatLimits& limits,
                         Callback& request_stop) {
  using Context = Deferred<::Context, Later>;
  if constexpr (requires(Context context, Deferred<::StopSwitch, Later> stop) {
                  ::run_task(reactor, ::serve_chat(context, net::Descriptor{}, limits));
                  stop.request_stop();
                }) {
    const Context outermost{reactor};
    Deferred<::StopSwitch, Later> stop(outermost);
    request_stop = [&] { stop.request_stop(); };
    // Its arguments are gone before it starts, so that a reference which is kept to one is caught.
    auto server = ::serve_chat(stop.context(), std::move(listener), ChatLimits{limits});
    try {
      ::run_task(reactor, std::move(server));
    } catch (const Deferred<::Stopped, Later>&) {
      return true;  // It may end in either way.
    }
    return true;
  }
  return false;
}

// NOLINTNEXTLINE(misc-definitions-in-headers): a program has one answer, so this is included once.
bool run_chat(Reactor& reactor, net::Descriptor& listener, const ChatLimits& limits,
              Callback& request_stop) {
  return run_chat_if_written<void>(reactor, listener, limits, request_stop);
}

}  // namespace proxy
