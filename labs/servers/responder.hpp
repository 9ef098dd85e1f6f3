// What a loop does about a request: it has a reply at once, or a task that will end in one.
#pragma once

#include <variant>

#include "cache.hpp"
#include "routes.hpp"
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

  // `send` is for the lines that a live search gives before its reply.
  Response respond(const Request& request, int client, const SendLine& send);

 private:
  Task<Reply> compute(int n, int client);
  Task<Reply> search(Search wanted, SendLine send);

  Reactor& reactor_;
  const Service& service_;
  LoopExtras extras_;
  Agencies agencies_;
  ThreadPool computers_;
  ThreadPool recorder_;
};
