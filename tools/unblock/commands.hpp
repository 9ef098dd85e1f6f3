// The subcommands of `unblock`.
#pragma once

#include <filesystem>

// The command line from the subcommand's name on.
struct Invocation {
  int argc;
  char** argv;
  std::filesystem::path programs;  // The folder that the steps are in; empty if they are on PATH.
};

// Each returns the exit status.
int race_command(const Invocation& invocation);
int newsroom_command(const Invocation& invocation);
int history_command(const Invocation& invocation);
int replay_command(const Invocation& invocation);
