// One connection at a time. The others wait in the kernel's queue.
#include "blocking.hpp"
#include "models.hpp"

void serve_iterative(const Service& service) {
  while (true) {
    const net::Descriptor client = wait_for_client(service);
    if (!client.is_open()) return;
    serve_client(service, client);
  }
}
