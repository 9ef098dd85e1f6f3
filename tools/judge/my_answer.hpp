// The learner's own answer, which may stand on another, as the runtime does on the loop.
#pragma once

#include "answer_text.hpp"

namespace judge {

// The learner's answer, as it now is. It stands on their own answer to the exercise beneath, if
// that is solved.
Answer my_answer(const Exercise& exercise);
// A line that says whose it stands on. Empty if there is no exercise beneath.
std::string whose_beneath(const Exercise& exercise, const Answer& answer);
// The verdict is remembered, for that text.
bool is_solved_by(const Exercise& exercise, const Answer& answer);
// A busy machine can fail a right answer, so a check that passes outranks what is remembered.
void forget_failures(const Exercise& exercise);

}  // namespace judge
