// A loop in each of several processes, as in nginx.
#include "models.hpp"
#include "processes.hpp"

void serve_reactor_processes(const Service& service) {
  // Each makes its loop after the fork. An epoll made before it would be one list, shared by all.
  keep_workers(service, [&] { serve_reactor(service); });
}
