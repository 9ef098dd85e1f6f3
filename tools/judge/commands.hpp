// The judge's commands. Each returns the exit status, or throws. Their help is in help.txt.
#pragma once

#include "app/command_line.hpp"
#include "course.hpp"

namespace judge {

struct Invocation {
  fs::path root;
  int argc;
  char** argv;  // From the command's name on.

  // For a command that takes an exercise's name, and nothing else.
  Exercise exercise() const;
  // For one that also takes these options.
  Exercise exercise(app::CommandLine& command_line) const;
};

int check_command(const Invocation& invocation);
int debug_command(const Invocation& invocation);
int hint_command(const Invocation& invocation);
int mark_command(const Invocation& invocation);
int reset_command(const Invocation& invocation);
int solution_command(const Invocation& invocation);

}  // namespace judge
