// judge ROOT COMMAND [WORD...], as ./workshop runs it. docs/commands.md describes the commands.
#include <csignal>
#include <cstdlib>
#include <iostream>
#include <map>

#include "commands.hpp"
#include "compiler.hpp"
#include "machine.hpp"
#include "my_answer.hpp"
#include "recipe.hpp"

namespace judge {
namespace {

// program EXERCISE NAME [alone] builds bin/NAME_mine on the learner's answer, as it now is. Alone,
// that stands on our answer to the exercise beneath it, even if theirs is solved.
int program_command(const Invocation& invocation) {
  if (invocation.argc < 3) throw Refusal{"name an exercise and a program"};
  const Exercise exercise = find_exercise(invocation.root, invocation.argv[1]);
  const std::string name = std::string{invocation.argv[2]} + "_mine";
  prepare(exercise, name);
  begin(exercise);
  std::cerr << "With your answer to exercise " << exercise.name << ", " << shown(exercise.mine())
            << '\n';
  const bool is_alone = invocation.argc > 3;
  const Answer answer = is_alone ? Answer{exercise.mine()} : my_answer(exercise);
  if (!is_alone) std::cerr << whose_beneath(exercise, answer);
  const Program program{exercise, answer, name};
  std::cerr << program.messages();
  if (!program.is_built()) {
    const std::string fault = machine_fault(program.messages(), answer.all_text());
    if (!fault.empty()) throw Refusal{fault};
    throw Refusal{"it does not build; mend the first error above", 1};
  }
  create_directories(invocation.root / "build/bin");
  rename(program.path(), invocation.root / "build/bin" / name);
  return 0;
}

// passes NAME exits with 0 if the learner's answer passes that exercise, or that stage.
int passes_command(const Invocation& invocation) {
  const Exercise exercise = invocation.exercise();
  if (!is_begun(exercise)) return 1;
  std::cerr << "Checking " << exercise.full_name() << " ...\n";
  return is_solved_by(exercise, my_answer(exercise)) ? 0 : 1;
}

int editors_command(const Invocation& invocation) {
  tell_editors(invocation.root);
  return 0;
}

// Answers are built under build/, since some systems let nothing in /tmp be run.
void choose_scratch(const fs::path& root) {
  const fs::path scratch = root / "build/answers";
  create_directories(scratch);
  ::setenv("TMPDIR", scratch.c_str(), 1);
  const auto yesterday = fs::file_time_type::clock::now() - std::chrono::hours{24};
  for (const fs::directory_entry& left_by_ctrl_c : fs::directory_iterator{scratch}) {
    std::error_code is_gone;
    const auto time = left_by_ctrl_c.last_write_time(is_gone);
    if (!is_gone && time < yesterday) remove_all(left_by_ctrl_c, is_gone);
  }
}

}  // namespace

Exercise Invocation::exercise() const {
  app::CommandLine command_line{"workshop", ""};
  return exercise(command_line);
}

Exercise Invocation::exercise(app::CommandLine& command_line) const {
  std::string name;
  command_line.option("name", "NAME", "", [&](const std::string& word) { name = word; });
  command_line.parse(argc, argv);
  return find_exercise(root, name);
}

}  // namespace judge

int main(int argc, char** argv) try {
  using namespace judge;
  const std::map<std::string, int (*)(const Invocation&)> commands{
      {"check", check_command},   {"debug", debug_command}, {"editors", editors_command},
      {"hint", hint_command},     {"mark", mark_command},   {"program", program_command},
      {"passes", passes_command}, {"reset", reset_command}, {"solution", solution_command}};
  if (argc < 3 || !commands.contains(argv[2])) throw Refusal{"the judge is run by ./workshop"};
  const Invocation invocation{fs::canonical(argv[1]), argc - 2, argv + 2};
  std::signal(SIGXFSZ, SIG_IGN);  // So that a write past `ulimit -f` is an error, with a message.
  choose_scratch(invocation.root);
  std::cout << std::unitbuf;
  return commands.at(argv[2])(invocation);
} catch (const std::exception& error) {
  if (*error.what() != '\0') std::cerr << "workshop: " << error.what() << '\n';
  const auto* const refusal = dynamic_cast<const judge::Refusal*>(&error);
  if (refusal != nullptr) return refusal->status;
  const std::string fault = judge::machine_fault();
  if (!fault.empty()) std::cerr << "workshop: on this machine, " << fault << '\n';
  return 2;
}
