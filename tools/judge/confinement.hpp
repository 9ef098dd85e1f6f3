// Runs a compiler or an answer: with our own rights, or confined to the files that it needs.
#pragma once

#include <optional>

#include "course.hpp"
#include "process/process.hpp"

namespace judge {

// One rule of what a confined program may do with a file, or with a folder and all below it.
struct Access {
  enum class Right { none, read, write };

  fs::path path;
  Right right;
};

// A later rule overrides an earlier. With no list at all, the program is not confined.
using Confinement = std::optional<std::vector<Access>>;

// Runs a program in that folder. It is killed at the limit, or when it has printed a megabyte.
// If confined, it also gets the system's programs and libraries, but not our environment.
process::Outcome run_in(const fs::path& folder, const std::vector<std::string>& words,
                        process::Seconds limit, const std::vector<std::string>& environment,
                        const Confinement& confinement = {});

// Throws a Refusal that explains --unconfined, unless this machine can confine a program.
void expect_confinement();

}  // namespace judge
