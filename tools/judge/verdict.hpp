// What the checks make of an answer.
#pragma once

#include <functional>

#include "compiler.hpp"

namespace judge {

struct Check {
  enum class Result { not_run, passed, failed };

  int stage = 1;
  std::string name;
  bool is_challenge = false;
  Result result = Result::not_run;
  std::string account = {};  // Of its failure.
};

struct Verdict {
  bool compiles = false;
  std::string compiler_messages = {};
  std::vector<Check> checks = {};
  // A failure that belongs to no check: a phrase, and its explanation.
  std::string fault = {};
  std::string fault_account = {};
  std::string compiler_bugs = {};  // Those that may be behind the failure. Usually empty.

  // Only if every check but the challenges has said that it passed. An exit status proves nothing.
  bool is_solved() const;
  const Check* first_failure() const;
  const Check* first_missed_challenge() const;
  // Any stage after it is a challenge.
  int last_required_stage() const;
};

enum class Extent { to_first_failure, every_check };

// The exercise's checks must have been prepared. Throws a Refusal if the machine is at fault.
Verdict verdict_on(const Exercise& exercise, const Answer& answer,
                   Extent extent = Extent::to_first_failure, const Confinement& confinement = {});

// If the failure looks like one of g++ 12's bugs in coroutines, this names it.
std::string compiler_bugs_in(const Answer& answer, const Verdict& verdict);

// Calls `job` with each number below `count`, on as many threads as there are cores.
void side_by_side(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace judge
