// What is compiled is a copy, under a #line that gives it the name of the original.
#include "compiler.hpp"

#include <algorithm>
#include <fstream>
#include <future>
#include <iomanip>
#include <optional>
#include <sstream>
#include <utility>

#include "recipe.hpp"
#include "terminal/text.hpp"

namespace judge {
namespace {

constexpr std::size_t megabyte = 1 << 20;

std::string objection_to(const std::string& text) {
  if (text.size() > megabyte)
    return "The file is over 1 MiB, which is more than an answer may be.\n";
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return "The file is saved as UTF-16. Save it as UTF-8.\n";
  }
  return "";
}

// Returns the file to compile. A header goes between the exercise's task.hpp and adapter.hpp.
fs::path write_source(const process::ScratchFolder& scratch, const Exercise& exercise,
                      const Answer& answer) {
  std::ostringstream copy;
  copy << "#line 1 " << std::quoted(terminal::printable(answer.file.string())) << '\n'
       << answer.text.substr(answer.text.starts_with("\xEF\xBB\xBF") ? 3 : 0) << '\n';
  if (exercise.starter().extension() == ".cpp") return scratch.write("answer.cpp", copy.str());
  scratch.write("answer.hpp", copy.str());
  return scratch.write(
      "answer.cpp", "#include \"task.hpp\"\n#include \"answer.hpp\"\n#include \"adapter.hpp\"\n");
}

process::Outcome run_tool(const fs::path& where, const std::vector<std::string>& words,
                          const fs::path& scratch) {
  return run_in(where, words, std::chrono::minutes{5}, {"TMPDIR=" + scratch.string()});
}

// Makes answer.o, and answer.d, which lists the files that were read.
process::Outcome compile(const Exercise& exercise, const Answer& answer, const std::string& recipe,
                         const std::vector<std::string>& options,
                         const process::ScratchFolder& scratch) {
  const Recipe commands{exercise, recipe};
  // Some texts would keep a compiler busy for ever. macOS has no limit on memory to set.
  std::vector<std::string> words{"sh", "-c",
                                 "ulimit -t 60; ulimit -v 4000000 2>/dev/null; exec \"$@\"", "sh"};
  words.insert(words.end(), commands.compiler().begin(), commands.compiler().end());
  words.insert(words.end(), options.begin(), options.end());
  words.insert(words.end(),
               {"-MD", "-MF", scratch.path() / "answer.d", "-MT", "answer.o", "-o",
                scratch.path() / "answer.o", "-c", write_source(scratch, exercise, answer)});
  return run_tool(commands.folder(), words, scratch.path());
}

// The compiler lists them as a rule for make, in which a name's spaces are escaped.
std::vector<fs::path> files_in_rule(const std::string& rule) {
  std::vector<fs::path> files;
  std::string name;
  for (std::size_t i = 0; i < rule.size(); ++i) {
    const bool is_escape = rule[i] == '\\' || rule[i] == '$';
    if (is_escape) ++i;
    if (rule[i] != '\n' && (rule[i] != ' ' || is_escape)) {
      name += rule[i];
    } else if (!name.empty()) {
      files.emplace_back(std::exchange(name, ""));
    }
  }
  return files;
}

bool is_forbidden(const Exercise& exercise, const Answer& answer, const fs::path& file) {
  if (*file.begin() == "..") return false;
  if (file.parent_path() == exercise.folder.lexically_relative(exercise.root)) {
    // Or a pupil's file could pass on the strength of the teacher's own.
    return file.filename().string().starts_with("mine.") && answer.file != exercise.mine();
  }
  const auto has_it = [&](const fs::path& path) {
    return std::mismatch(path.begin(), path.end(), file.begin(), file.end()).first == path.end();
  };
  return file.extension() == ".cpp" || std::count(file.begin(), file.end(), "spoilers") > 0 ||
         std::any_of(exercise.forbidden.begin(), exercise.forbidden.end(), has_it);
}

fs::path first_forbidden(const Exercise& exercise, const Answer& answer, const fs::path& where,
                         const std::string& rule) {
  if (answer.file == exercise.solution) return {};
  const std::vector<fs::path> roots{exercise.root, fs::canonical(UNBLOCK_ROOT)};
  for (const fs::path& read : files_in_rule(rule)) {
    const fs::path real = weakly_canonical(where / read);
    if (real.stem() == "answer" && exists(real.parent_path() / "answer.d")) continue;  // The copy.
    for (const fs::path& root : roots) {
      fs::path file = real.lexically_relative(root);
      if (is_forbidden(exercise, answer, file)) return file;
    }
  }
  return {};
}

}  // namespace

Answer::Answer(const fs::path& path) : file{absolute(path)}, text(megabyte + 1, '\0') {
  std::ifstream in;
  if (is_regular_file(file)) in.open(file, std::ios::binary);
  if (!in.is_open()) throw Refusal{"there is no file '" + shown(path) + "' to read"};
  text.resize(in.read(text.data(), std::ssize(text)).gcount());
  text.shrink_to_fit();
}

Program::Program(const Exercise& exercise, const Answer& answer, const std::string& recipe,
                 const std::vector<std::string>& options)
    : messages_{objection_to(answer.text)} {
  if (!messages_.empty()) return;
  const Recipe commands{exercise, recipe};
  std::vector<fs::path> objects{folder() / "answer.o"};
  std::optional<process::ScratchFolder> lower;
  std::future<process::Outcome> lower_outcome;
  if (answer.beneath) {
    objects.push_back(lower.emplace().path() / "answer.o");
    lower_outcome = std::async(std::launch::async, [&] {
      return compile(find_exercise(exercise.root, exercise.stands_on), *answer.beneath, recipe,
                     options, *lower);
    });
  }
  bool is_compiled = hear(compile(exercise, answer, recipe, options, scratch_));
  if (answer.beneath) {  // Its warnings belong to its own exercise.
    const process::Outcome outcome = lower_outcome.get();
    if (outcome.status != 0) is_compiled = hear(outcome);
  }
  if (is_compiled) hear(run_tool(commands.folder(), commands.linker(objects, path()), folder()));
  borrowed_ =
      first_forbidden(exercise, answer, commands.folder(), read_file(folder() / "answer.d"));
}

// Keeps what a tool has said, and returns whether it succeeded.
bool Program::hear(const process::Outcome& outcome) {
  std::string said;
  // The files in our folder are gone before anyone could look at them.
  const std::string ours = folder() / "";
  for (std::string line : split(outcome.err)) {
    if (line.find("from " + ours) != std::string::npos) continue;
    if (const auto at = line.find(ours); at != std::string::npos) line.erase(at, ours.size());
    said += line + '\n';
  }
  messages_ += first_lines(said, 30);
  if (outcome.status != 0 && said.empty()) messages_ += "The compiler had to be stopped.\n";
  return outcome.status == 0;
}

process::Outcome run_in(const fs::path& folder, const std::vector<std::string>& words,
                        process::Seconds limit, const std::vector<std::string>& environment) {
  process::Command command{{"sh", "-c", "cd \"$0\" && exec \"$@\"", folder}, environment, limit};
  command.words.insert(command.words.end(), words.begin(), words.end());
  command.output_limit = megabyte;
  return process::run(command);
}

std::string first_lines(const std::string& text, std::size_t count) {
  std::vector<std::string> lines = split(text);
  lines.resize(std::min(lines.size(), count));
  std::string kept;
  for (const std::string& line : lines) kept += terminal::printable(line.substr(0, 1000)) + '\n';
  return kept;
}

}  // namespace judge
