// The answer's fetch_within, for the checks.
#pragma once

#include <type_traits>

#include "../checks/any_fetch.hpp"
#include "unwritten.hpp"

namespace proxy {

template <class Later>
struct FetchAdapter final : AnyFetch {
  // Its arguments are gone before it starts, so that a reference which is kept to one is caught.
  FetchAdapter(const Deferred<::Context, Later>& parent, const http::Request& request,
               Clock::duration timeout)
      : stop(parent),
        task(::fetch_within(stop.context(), http::Request{request}, Clock::duration{timeout})) {
    task.start();
  }

  void request_stop() override { stop.request_stop(); }
  bool is_done() override { return task.is_done(); }
  std::optional<news::Articles> result() override {
    try {
      return task.result();
    } catch (const Deferred<::Stopped, Later>&) {
      return std::nullopt;
    }
  }

  Deferred<::StopSwitch, Later> stop;
  ::Task<Deferred<news::Articles, Later>> task;
};

template <class Later>
std::unique_ptr<AnyFetch> start_fetch_if_written(Reactor& reactor, const http::Request& request,
                                                 Clock::duration timeout) {
  using Context = Deferred<::Context, Later>;
  if constexpr (requires(Context context, Deferred<::StopSwitch, Later> stop) {
                  requires std::is_same_v<decltype(::fetch_within(context, request, timeout)),
                                          ::Task<news::Articles>>;
                  stop.request_stop();
                }) {
    return std::unique_ptr<AnyFetch>{new FetchAdapter<Later>{Context{reactor}, request, timeout}};
  }
  return nullptr;
}

// NOLINTNEXTLINE(misc-definitions-in-headers): a program has one answer, so this is included once.
std::unique_ptr<AnyFetch> start_fetch(Reactor& reactor, const http::Request& request,
                                      Clock::duration timeout) {
  return start_fetch_if_written<void>(reactor, request, timeout);
}

}  // namespace proxy
