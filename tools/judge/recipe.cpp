// A recipe is the linker's command. The object file that it names holds the compiler's.
#include "recipe.hpp"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "json/json.hpp"

namespace judge {
namespace {

bool is_answers_object(const std::string& word) {
  return word.ends_with("/answer.cpp.o");
}

// Without the folder, and the options that name CMake's own files. A warning fails no answer.
std::vector<std::string> general_part(const std::vector<std::string>& record) {
  static const std::set<std::string> take_a_file{"-o", "-c", "-MT", "-MF"};
  std::vector<std::string> words;
  for (std::size_t i = 1; i < record.size(); ++i) {
    if (take_a_file.contains(record[i])) {
      ++i;
    } else if (mentions(record[i], "--dependency-file=")) {
      if (words.back() == "-Xlinker") words.pop_back();
    } else if (record[i] != "-MD" && record[i] != "-Werror") {
      words.push_back(record[i]);
    }
  }
  return words;
}

// An editor has a compiler of its own, which cannot read our precompiled headers.
json::Value editors_entry(const Exercise& exercise) {
  const Recipe recipe{exercise, exercise.checks()};
  json::Value arguments = json::array();
  for (const std::string& word : recipe.compiler()) {
    if (word.starts_with("-X") || word.starts_with("-include")) continue;
    if (!mentions(word, "cmake_pch")) arguments.append(word);
  }
  arguments.append("-c");
  arguments.append(exercise.mine().string());
  return json::object({{"directory", recipe.folder().string()},
                       {"arguments", arguments},
                       {"file", exercise.mine().string()}});
}

}  // namespace

fs::path recipe_file(const std::string& name) {
  return UNBLOCK_BUILD "/exercises/" + name + ".recipe";
}

Recipe::Recipe(const Exercise& exercise, const std::string& name) {
  const std::vector<std::string> record = split(read_file(recipe_file(name)), '\0');
  const auto object = std::find_if(record.begin(), record.end(), is_answers_object);
  if (object == record.end()) throw Refusal{name + " is not built; run ./workshop build"};
  folder_ = record.front();
  linker_ = general_part(record);
  compiler_ = general_part(split(read_file(folder_ / *object), '\0'));
  compiler_.insert(compiler_.end(), {"-iquote", exercise.folder});
}

std::vector<std::string> Recipe::linker(const std::vector<fs::path>& objects,
                                        const fs::path& program) const {
  std::vector<std::string> words = linker_;
  const auto place = words.erase(std::find_if(words.begin(), words.end(), is_answers_object));
  words.insert(place, objects.begin(), objects.end());
  words.insert(words.end(), {"-o", program});
  return words;
}

std::vector<fs::path> Recipe::paths() const {
  std::vector<fs::path> found;
  for (const std::vector<std::string>& words : {compiler_, linker_}) {
    for (const std::string& word : words) {
      const fs::path path = folder_ / word.substr(word.starts_with("-I") ? 2 : 0);
      std::error_code is_no_path;
      if (is_answers_object(word) || !exists(path, is_no_path)) continue;
      // A precompiled header is several files, of which the command names one.
      found.push_back(mentions(word, "cmake_pch") ? path.parent_path() : path);
    }
  }
  return found;
}

void tell_editors(const fs::path& root) {
  const fs::path file = root / "build/compile_commands.json";
  std::string text = read_file(file);
  std::string entries;
  for (const Exercise& exercise : all_exercises(root)) {
    if (!exists(exercise.mine()) || !exists(recipe_file(exercise.checks()))) continue;
    if (mentions(text, dump(json::Value{exercise.mine().string()}))) continue;
    entries += ",\n" + dump(editors_entry(exercise));
  }
  const std::size_t last = text.rfind('}');
  if (entries.empty() || last == std::string::npos) return;
  const fs::path draft = file.string() + std::to_string(::getpid());
  write_file(draft, text.insert(last + 1, entries));
  rename(draft, file);
}

}  // namespace judge
