// One loop, which hands its computing to a pool of threads, as in Node.
#include "loop_server.hpp"
#include "models.hpp"

void serve_offload(const Service& service) {
  LoopServer{service, {.computing_threads = service.workers}}.run();
}
