// prefork with slow clients, by itself and behind nginx.
// With --stay, both run until Ctrl-C, and any options after that are lab_server's.
// SIGUSR1 then stops the service alone, to show what nginx says of that.
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>
#include <csignal>
#include <deque>

#include "servers/rig/nginx.hpp"
#include "servers/rig/running_server.hpp"
#include "testing/files.hpp"

// Four clients begin a request, and never finish it. Then a fifth asks for /ping.
static void try_slow_clients(const char* title, std::uint16_t port) {
  std::deque<Client> slow;
  while (slow.size() < 4) slow.emplace_back(port).send("GET /ping HT");
  const auto start = std::chrono::steady_clock::now();
  const HttpReply reply = Client{port}.get("/ping");
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  fmt::print("{:<14}status {} after {:.1f} ms\n", title, reply.status, taken.count());
}

static int wait_for_signal() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) sigaddset(&signals, signal);
  sigprocmask(SIG_BLOCK, &signals, nullptr);
  std::fflush(stdout);
  int caught = 0;
  sigwait(&signals, &caught);
  return caught;
}

int main(int argc, char** argv) try {
  const bool stays = argc > 1 && argv[1] == std::string{"--stay"};
  std::vector<std::string> options{"--workers=4", "--client-timeout=2"};
  if (stays) options.insert(options.end(), argv + 2, argv + argc);
  const RunningServer server{"prefork", options};
  const Nginx nginx{
      boost::replace_all_copy(rig::content_of(UNBLOCK_ROOT "/labs/servers/nginx.conf"), "@BACKEND@",
                              std::to_string(server.port()))};
  if (stays) {
    fmt::print(
        "nginx    http://127.0.0.1:{}/\nprefork  http://127.0.0.1:{}/ (process {})\nCtrl-C stops "
        "both.\n",
        nginx.port(), server.port(), server.pid());
    while (wait_for_signal() == SIGUSR1) server.signal(SIGTERM);
    return 0;
  }
  try_slow_clients("behind nginx", nginx.port());
  try_slow_clients("by itself", server.port());
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
