// The `unblock` command: chooses a subcommand.
#include <fmt/format.h>

#include <array>
#include <string_view>

#include "app/command_line.hpp"
#include "app/standard_streams.hpp"
#include "commands.hpp"
#include "terminal/text.hpp"

namespace {

struct Command {
  std::string_view name;
  int (*run)(const Invocation&);
  std::string_view summary;
};

constexpr std::array commands{
    Command{"race", race_command, "run the six steps, one at a time, and compare them"},
    Command{"newsroom", newsroom_command, "serve the bundled agencies on loopback"},
    Command{"history", history_command, "print the searches that a history file holds"},
    Command{"replay", replay_command, "make a web page that replays traces"},
};

void print_usage(std::FILE* out) {
  fmt::print(out, "Usage: unblock COMMAND [OPTIONS]\n\n");
  for (const Command& command : commands) {
    fmt::print(out, "  {:<10}{}\n", command.name, command.summary);
  }
  fmt::print(out, "\nunblock COMMAND --help lists a command's options.\n");
}

// The steps are built and installed beside this program, so they are found as it was.
std::filesystem::path own_folder(const std::filesystem::path& self) {
  return self.has_parent_path() ? weakly_canonical(self).parent_path() : "";
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view name = argc > 1 ? argv[1] : "";
  for (const Command& command : commands) {
    if (command.name != name) continue;
    try {
      return command.run({argc - 1, argv + 1, own_folder(argv[0])});
    } catch (const std::exception& error) {
      fmt::print(stderr, "unblock {}: {}\n", name, terminal::printable(error.what()));
      return 1;
    }
  }
  if (name == "--help" || name == "-h") {
    app::guard_standard_streams("unblock");
    print_usage(stdout);
    return 0;
  }
  if (argc > 1) fmt::print(stderr, "unblock: no command '{}'\n", terminal::printable(name));
  print_usage(stderr);
  return app::usage_status;
}
