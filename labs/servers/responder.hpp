// What a loop does about a request: it has a reply at once, or a task that will end in one.
#pragma once

#include <variant>

#include "cache.hpp"
#include "request.hpp"
#include "service.hpp"
#include "thread_pool.hpp"

using Response = std::variant<Reply, Task<Reply>>;

struct LoopExtras {
  std::size_t computing_threads = 0;  // With none, the loop does the computing itself.
  Cache* cache = nullptr;
};

class Responder {
 public:
  Responder(Reactor& reactor, const Service& service, LoopExtras extras);

  Response respond(const Request& request, int client);

 private:
  Task<Reply> compute(int n, int client);
  Task<Reply> search(std::string topic, bool is_preview);

  const Service& service_;
  LoopExtras extras_;
  Agencies agencies_;
  ThreadPool computers_;
  ThreadPool recorder_;
};
