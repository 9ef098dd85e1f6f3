// Stage 8's server as a program: ./workshop run runtime.8 [--mine] [PORT]
#pragma once

#include <iostream>

#include "app/command_line.hpp"
#include "net/listener.hpp"

// NOLINTNEXTLINE(misc-definitions-in-headers): it is compiled once, after an answer.
int main(int argc, char** argv) try {
  std::uint16_t port = 4000;
  app::CommandLine command_line{"workshop run runtime.8", "The chat server, on 127.0.0.1"};
  command_line.option("port", "PORT", "4000 unless it is given; 0 is any free one",
                      [&](const std::string& word) { port = app::parse_count(word, 0, 65535); });
  command_line.parse(argc, argv);

  const net::Listener listener{{"127.0.0.1", port}};
  std::cout << "Listening on port " << listener.port()
            << ". Ctrl-C stops. To join, in another terminal:\n"
            << "bash -c 'exec 3<>/dev/tcp/127.0.0.1/" << listener.port()
            << "; cat <&3 & cat >&3; kill $!'" << std::endl;
  Reactor reactor;
  run_task(reactor,
           serve_chat(Context{reactor}, net::Descriptor{::dup(listener.fd())}, ChatLimits{}));
} catch (const std::exception& error) {
  std::cerr << "chat: " << error.what() << '\n';
  return 1;
}
