// What an exercise's checks are written in. Their names and their failures are read by a learner.
#pragma once

#include <string>

#include "exercise/trial.hpp"

// CHECK(FollowsARedirect) { ... } is reported as "follows a redirect". Each runs in a process of
// its own, in the order written, up to the first that fails.
#define CHECK(name) STAGE_CHECK(1, name)
#define STAGE_CHECK(stage, name) LIST_CHECK(stage, name, check::Kind::required)

// A challenge runs after the checks of its stage. To miss it is shown, and fails nothing. A stage
// that has only challenges is itself one.
#define CHALLENGE(name) STAGE_CHALLENGE(1, name)
#define STAGE_CHALLENGE(stage, name) LIST_CHECK(stage, name, check::Kind::challenge)

#define LIST_CHECK(stage, name, kind)                                         \
  static void name();                                                         \
  static const bool name##_is_listed = check::list(stage, #name, name, kind); \
  static void name()

namespace check {

// `otherwise` is a sentence that says what happened, and what should have.
void expect(bool holds, const std::string& otherwise);
// `what` is a phrase, such as "The titles".
void expect_same(const std::string& what, const std::string& found, const std::string& expected);

enum class Kind { required, challenge };

bool list(int stage, const char* name, void (*body)(), Kind kind = Kind::required);
// Marking goes on after a failure. Shrinking a case takes seconds, so only the first is shrunk.
bool is_after_a_failure();

}  // namespace check

using check::expect;
using check::expect_same;
