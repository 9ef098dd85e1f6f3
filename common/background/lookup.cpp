// The thread holds the lookup, pipe and all, only while it is at work on it.
#include "background/lookup.hpp"

#include <atomic>
#include <optional>

#include "background/pool.hpp"
#include "net/error.hpp"
#include "net/pipe.hpp"

namespace background {

struct Lookup::State {
  net::Addresses addresses;
  std::optional<net::Error> error;
  std::atomic<bool> is_done = false;  // Setting it hands the two above to the main thread.
  std::optional<net::Pipe> pipe;
};

Lookup::Lookup(const net::Server& server, Resolver resolver) : state_{std::make_shared<State>()} {
  if (auto numeric = net::numeric_address(server)) {
    state_->addresses = std::move(*numeric);
    state_->is_done = true;
    return;
  }
  try {
    state_->pipe.emplace();
  } catch (const net::Error& error) {
    state_->error = error;
    state_->is_done = true;
    return;
  }
  static Pool pool{8};
  pool.post([server, resolver = std::move(resolver), wanted = std::weak_ptr{state_}] {
    const std::shared_ptr<State> state = wanted.lock();
    if (!state) return;  // Abandoned while it was queued.
    try {
      state->addresses = resolver(server);
    } catch (const net::Error& error) {
      state->error = error;
    }
    state->is_done = true;
    state->pipe->signal();
  });
}

bool Lookup::is_done() const {
  return state_->is_done;
}

int Lookup::fd() const {
  return state_ && state_->pipe ? state_->pipe->reader.get() : -1;
}

net::Addresses Lookup::take() {
  const std::shared_ptr<State> state = std::move(state_);
  if (state->error) throw net::Error{state->error->kind(), state->error->what()};
  return std::move(state->addresses);
}

}  // namespace background
