// What a loop does about a request: it has a reply at once, or work that will end in one.
#pragma once

#include <variant>

#include "bounded_pool.hpp"
#include "cache.hpp"
#include "routes.hpp"
#include "service.hpp"
#include "slow_work.hpp"

using Response = std::variant<Reply, SlowWork>;

struct LoopExtras {
  std::size_t computing_threads = 0;  // With none, the loop does the computing itself.
  Cache* cache = nullptr;
};

class Responder {
 public:
  Responder(Reactor& reactor, const Service& service, LoopExtras extras);

  Response respond(const Request& request, int client);

 private:
  Task<Reply> compute(Context context, int n, int client);
  Task<Reply> search(Context context, Search wanted, SendLine send);

  const Service& service_;
  Cache* cache_;
  Agencies agencies_;
  std::optional<BoundedPool> computers_;
  BoundedPool recorder_;
};
