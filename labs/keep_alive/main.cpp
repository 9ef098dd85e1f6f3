// lab_keeper: the command line.
#include <csignal>

#include "app/options.hpp"
#include "keeper.hpp"

int main(int argc, char** argv) {
  KeeperOptions options;
  app::CommandLine command_line{"lab_keeper", "Keeps a command running, until SIGTERM or Ctrl-C."};
  command_line.option(
      "--instances", "N", "How many; each has its INSTANCE, from 1",
      [&](const std::string& text) { options.instances = app::parse_count(text, 1, 1000); });
  command_line.option(
      "--max-age", "SECONDS", "Then send it SIGTERM, and start another",
      [&](const std::string& text) { options.max_age = app::parse_duration(text); });
  command_line.option("--grace", "SECONDS", "From SIGTERM to SIGKILL (10)",
                      [&](const std::string& text) { options.grace = app::parse_duration(text); });
  command_line.rest("COMMAND", options.command, "After --: the program and its arguments");
  command_line.parse(argc, argv);
  if (options.command.empty()) command_line.refuse("name a command, after --");

  Reactor reactor;
  Keeper keeper{reactor, options};
  const auto stop = [&](int) { keeper.stop(); };
  const unblock::SignalWatch signals{reactor, {SIGTERM, SIGINT, SIGHUP, SIGPIPE}, stop};
  reactor.run();
  return keeper.has_failed() ? 1 : 0;
}
