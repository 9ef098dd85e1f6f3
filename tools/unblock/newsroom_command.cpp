// `unblock newsroom`: the bundled agencies by themselves, or beside one command.
#include <fmt/format.h>
#include <unistd.h>

#include "app/command_line.hpp"
#include "commands.hpp"
#include "newsroom/newsroom.hpp"
#include "process/process.hpp"

namespace {

int run_beside(std::vector<std::string> words, std::uint16_t port) {
  constexpr std::string_view placeholder = "{port}";
  for (std::string& word : words) {
    for (auto at = word.find(placeholder); at != std::string::npos; at = word.find(placeholder)) {
      word.replace(at, placeholder.size(), std::to_string(port));
    }
  }
  return process::shell_status(process::spawn({words}, STDOUT_FILENO, STDERR_FILENO).reap());
}

}  // namespace

int newsroom_command(const Invocation& invocation) {
  std::uint16_t port = 0;
  std::vector<std::string> command;
  app::CommandLine command_line{"unblock newsroom", "Serves the bundled agencies on 127.0.0.1."};
  command_line.option("--port", "N", "The port; by default, any free one",
                      [&](const std::string& text) { port = app::parse_count(text, 0, 65535); });
  command_line.rest("COMMAND", command, "After --: run this, with {port} filled in, and then stop");
  command_line.parse(invocation.argc, invocation.argv);

  newsroom::Newsroom newsroom{port};
  if (!command.empty()) return run_beside(command, newsroom.port());

  fmt::print("listening on http://127.0.0.1:{}\n\n", newsroom.port());
  for (const auto& [name, delay_ms] : newsroom::bundled_agencies) {
    fmt::print("  {:>3} ms  http://127.0.0.1:{}/{}?q=space\n", delay_ms, newsroom.port(), name);
  }
  fmt::print("\nCtrl-C stops it.\n");
  std::fflush(stdout);
  newsroom.wait();
  return 1;
}
