// Lookups of one host at one time share a call of the resolver. Each has a pipe of its own, which
// the helper thread holds only for as long as it takes to hand over the answer.
#include "background/lookup.hpp"

#include <netinet/in.h>

#include <atomic>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "background/pool.hpp"
#include "net/descriptor_limit.hpp"
#include "net/error.hpp"
#include "net/pipe.hpp"

namespace background {

struct Lookup::State {
  std::uint16_t port = 0;
  net::Addresses addresses;
  std::optional<net::Error> error;
  std::atomic<bool> is_done = false;  // The main thread reads the two above only after this.
  std::optional<net::Pipe> pipe;
};

// Who is waiting for each host. The helper threads own it jointly, since they may outlive main().
class Lookup::WaitersByHost : public std::enable_shared_from_this<WaitersByHost> {
 public:
  void add(const std::shared_ptr<State>& state, const net::Server& server, Resolver resolver) {
    static Pool pool{net::max_lookups};
    const std::lock_guard lock{mutex_};
    if (!by_host_.contains(server.host)) {
      pool.post([self = shared_from_this(), server, resolver = std::move(resolver)] {
        if (!self->drop_if_abandoned(server.host)) self->resolve(server, resolver);
      });
    }
    by_host_[server.host].push_back(state);
  }

 private:
  using Waiters = std::vector<std::weak_ptr<State>>;

  bool drop_if_abandoned(const std::string& host) {
    const std::lock_guard lock{mutex_};
    for (const std::weak_ptr<State>& waiter : by_host_[host]) {
      if (!waiter.expired()) return false;
    }
    by_host_.erase(host);
    return true;
  }

  Waiters take(const std::string& host) {
    const std::lock_guard lock{mutex_};
    return std::move(by_host_.extract(host).mapped());
  }

  void resolve(const net::Server& server, const Resolver& resolver) {
    net::Addresses addresses;
    std::optional<net::Error> error;
    try {
      addresses = resolver(server);
    } catch (const net::Error& failure) {
      error = failure;
    }
    for (const std::weak_ptr<State>& waiter : take(server.host)) {
      const std::shared_ptr<State> state = waiter.lock();
      if (!state) continue;
      state->addresses = addresses;
      for (net::Address& address : state->addresses) {
        // Each waiter has its own port, which is in the same place for IPv6.
        reinterpret_cast<sockaddr_in&>(address.storage).sin_port = htons(state->port);
      }
      // Made anew, since copies of an exception share one text, and these go to other threads.
      if (error) state->error.emplace(error->kind(), error->what());
      state->is_done = true;
      state->pipe->signal();
    }
  }

  std::mutex mutex_;
  std::map<std::string, Waiters> by_host_;
};

Lookup::Lookup(const net::Server& server, Resolver resolver) : state_{std::make_shared<State>()} {
  if (auto numeric = net::numeric_address(server)) {
    state_->addresses = std::move(*numeric);
    state_->is_done = true;
    return;
  }
  static const auto waiters = std::make_shared<WaitersByHost>();
  state_->port = server.port;
  try {
    state_->pipe.emplace();
    waiters->add(state_, server, std::move(resolver));
  } catch (const net::Error& error) {
    state_->error = error;
    state_->is_done = true;
  }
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
