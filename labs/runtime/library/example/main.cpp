// tiny_redis PORT serves on loopback, until Ctrl-C or SIGTERM. With 0, it picks a free port.
#include <iostream>
#include <unblock/runtime.hpp>

using namespace unblock;

#include "tiny_redis.hpp"

int main(int argc, char** argv) try {
  int port = -1;
  std::istringstream words{argc == 2 ? argv[1] : ""};
  if (!(words >> port) || !words.eof() || port < 0 || port > 65535) {
    std::cerr << "Usage: tiny_redis PORT\n";
    return 2;
  }
  Reactor reactor{best_poller()};
  StopSwitch everything{Context{reactor}};
  const SignalWatch signals{reactor, {SIGINT, SIGTERM}, [&](int) { everything.request_stop(); }};
  net::Listener listener{{"127.0.0.1", static_cast<std::uint16_t>(port)}};
  std::cout << "listening on 127.0.0.1:" << listener.port() << std::endl;
  run_task(reactor, tiny_redis::serve(everything.context(), listener.release()));
} catch (const Stopped&) {
  return 0;
} catch (const std::exception& error) {
  std::cerr << "tiny_redis: " << error.what() << '\n';
  return 1;
}
