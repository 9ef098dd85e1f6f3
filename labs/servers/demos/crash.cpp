// Kills the process that is serving one client, and sees what becomes of seven others.
#include <fmt/format.h>

#include <deque>

#include "servers/rig/running_server.hpp"

using namespace std::chrono_literals;

static bool takes_new_clients(const RunningServer& server) try {
  return server.get("/ping").status == 200;
} catch (const std::exception&) {
  return false;
}

int main() {
  fmt::print("{:<20}{:<20}the service\n", "model", "other clients lost");
  for (const std::string model : model_names) {
    const RunningServer server{model};
    Client victim{server.port()};
    const int process = victim.served_by();
    std::deque<Client> others;
    while (others.size() < 7) others.emplace_back(server.port());
    std::this_thread::sleep_for(100ms);  // For them to be accepted.

    server.crash(process);
    victim.read_to_end();
    int lost = 0;
    for (; !others.empty(); others.pop_front())
      lost += others.front().get("/ping").status == 200 ? 0 : 1;
    fmt::print("{:<20}{:<20}{}\n", model, fmt::format("{} of 7", lost),
               takes_new_clients(server) ? "carries on" : "is down");
  }
}
