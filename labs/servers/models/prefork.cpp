// A fixed set of iterative servers, which accept from one socket, as in PHP-FPM.
#include "models.hpp"
#include "processes.hpp"

void serve_prefork(const Service& service) {
  keep_workers(service, [&] { serve_iterative(service); });
}
