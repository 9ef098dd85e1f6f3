// The exercise beneath is judged once for each text, and not at every check of the one above.
#include "my_answer.hpp"

#include "recipe.hpp"
#include "verdict.hpp"

namespace judge {

bool is_solved_by(const Exercise& exercise, const Answer& answer) {
  prepare(exercise, exercise.checks());
  // The recipe is made again whenever the checks change.
  const auto made = last_write_time(recipe_file(exercise.checks())).time_since_epoch();
  const std::string judged =
      std::to_string(std::chrono::duration<double>{made}.count()) + '\n' + answer.all_text();
  if (read_file(exercise.note("solved_by")) == judged) return true;
  if (read_file(exercise.note("not_solved_by")) == judged) return false;
  const Verdict verdict = verdict_on(exercise, answer);
  write_file(exercise.note(verdict.is_solved() ? "solved_by" : "not_solved_by"), judged);
  return verdict.is_solved();
}

void forget_failures(const Exercise& exercise) {
  for (int stage = 0; stage <= exercise.stages; ++stage) {
    fs::remove(exercise.at_stage(stage).note("not_solved_by"));
  }
}

Answer my_answer(const Exercise& exercise) {
  Answer answer{exercise.mine()};
  if (exercise.stands_on.empty()) return answer;
  const Exercise lower = find_exercise(exercise.root, exercise.stands_on);
  if (!is_begun(lower)) return answer;
  auto beneath = std::make_shared<const Answer>(lower.mine());
  if (is_solved_by(lower, *beneath)) answer.beneath = std::move(beneath);
  return answer;
}

std::string whose_beneath(const Exercise& exercise, const Answer& answer) {
  const std::string& name = exercise.stands_on;
  if (name.empty()) return "";
  if (answer.beneath) return "On your own " + name + ", " + shown(answer.beneath->file) + "\n\n";
  if (answer.file != exercise.mine()) return "On our " + name + ".\n\n";
  return "On our " + name + ". Yours takes its place once ./workshop check " + name +
         " passes.\n\n";
}

}  // namespace judge
