// The answer beneath, if there is one, is compiled at the same time, and linked in.
#include "compiler.hpp"

#include <future>
#include <utility>

#include "recipe.hpp"
#include "sources.hpp"

namespace judge {

static std::string objection_to(const std::string& name, const std::string& text) {
  if (text.size() > megabyte) {
    return name + " is over 1 MiB, which is more than an answer may be.\n";
  }
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return name + " is saved as UTF-16. Save it as UTF-8.\n";
  }
  return "";
}

Program::Program(const Exercise& exercise, const Answer& answer, const std::string& recipe,
                 Confinement confinement, std::vector<std::string> options)
    : recipe_{recipe}, options_{std::move(options)}, confinement_{std::move(confinement)} {
  messages_ = objection_to("The file", answer.text);
  for (const auto& [header, text] : answer.headers) messages_ += objection_to(shown(header), text);
  if (!messages_.empty()) return;
  if (confinement_) {
    confinement_ = compilers_access(exercise, answer, *confinement_);
    confinement_->push_back({folder(), Access::Right::write});
  }
  std::vector<fs::path> objects{folder() / "answer.o"};
  std::future<process::Outcome> lower;
  if (answer.beneath) {
    objects.push_back(folder() / "beneath/answer.o");
    lower = std::async(std::launch::async, [&] {
      return compile(find_exercise(exercise.root, exercise.stands_on), *answer.beneath,
                     folder() / "beneath");
    });
  }
  bool is_compiled = keep_messages(compile(exercise, answer, folder()));
  if (answer.beneath) {  // Its warnings belong to its own exercise.
    const process::Outcome outcome = lower.get();
    if (outcome.status != 0) is_compiled = keep_messages(outcome);
  }
  if (is_compiled &&
      !keep_messages(run_tool(exercise, Recipe{exercise, recipe}.linker(objects, path())))) {
    remove(path());  // A linker that is killed leaves a part of it.
  }
  borrowed_ = first_forbidden(exercise, answer, folder());
}

process::Outcome Program::compile(const Exercise& exercise, const Answer& answer,
                                  const fs::path& where) const {
  // Some texts would keep a compiler busy for ever. macOS has no limit on memory to set.
  std::vector<std::string> words{
      "sh", "-c", "{ ulimit -S -t 60; ulimit -v 4000000; } 2>/dev/null; exec \"$@\"", "sh"};
  const std::vector<std::string> compiler = lay_out(exercise, answer, recipe_, where);
  words.insert(words.end(), compiler.begin(), compiler.end());
  words.insert(words.end(), options_.begin(), options_.end());
  return run_tool(exercise, words);
}

// The judge reads the messages, so they must be in English.
process::Outcome Program::run_tool(const Exercise& exercise,
                                   const std::vector<std::string>& words) const {
  return run_in(Recipe{exercise, recipe_}.folder(), words, std::chrono::minutes{5},
                {"TMPDIR=" + folder().string(), "LC_ALL=C", "CCACHE_DISABLE=1"}, confinement_);
}

// Keeps what a tool has said, and returns whether it succeeded.
bool Program::keep_messages(const process::Outcome& outcome) {
  std::string said;
  // The files in our folder are gone before anyone could look at them.
  const std::string ours = folder() / "";
  for (std::string line : split(outcome.err)) {
    if (mentions(line, "from " + ours)) continue;
    if (const auto at = line.find(ours); at != std::string::npos) line.erase(at, ours.size());
    said += line + '\n';
  }
  messages_ += first_lines(said, 30);
  if (outcome.status != 0 && said.empty()) messages_ += "The compiler had to be stopped.\n";
  return outcome.status == 0;
}

process::Outcome Program::run(const std::vector<std::string>& words, process::Seconds limit,
                              std::vector<std::string> environment) const {
  environment.push_back("TMPDIR=" + folder().string());
  Confinement confinement;
  if (confinement_) confinement = {{folder(), Access::Right::write}};
  return run_in(folder(), words, limit, environment, confinement);
}

}  // namespace judge
