// One thread and one loop, as in Redis.
#include "loop_server.hpp"
#include "models.hpp"

void serve_reactor(const Service& service) {
  LoopServer{service}.run();
}
