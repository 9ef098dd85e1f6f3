// The judge's commands. Each returns the exit status, or throws a Refusal.
#pragma once

#include "app/command_line.hpp"
#include "course.hpp"

namespace judge {

struct Invocation {
  fs::path root;
  int argc;
  char** argv;  // From the command's name on.

  // For a command that takes an exercise's name, and nothing else.
  Exercise exercise(const std::string& description) const;
};

int check_command(const Invocation& invocation);
int debug_command(const Invocation& invocation);
int hint_command(const Invocation& invocation);
int mark_command(const Invocation& invocation);
int reset_command(const Invocation& invocation);
int solution_command(const Invocation& invocation);

}  // namespace judge
