// A copy of the course's files, in which ./workshop uses this build's judge and checks.
#pragma once

#include <fstream>

#include "process/scratch_folder.hpp"
#include "testing/course.hpp"
#include "testing/files.hpp"

// A handout has none.
inline const bool has_spoilers = exists(course_root / "step03_loop/exercises/1/spoilers");

struct Workshop : testing::Test {
  Workshop() {
    namespace fs = std::filesystem;
    fs::create_directories(root / "build/bin");
    fs::create_symlink(programs / "judge", root / "build/bin/judge");
    fs::create_directory_symlink(course_root / "tools", root / "tools");
    fs::copy(course_root / "workshop", root);
    for (const fs::directory_entry& part : fs::directory_iterator{course_root}) {
      const std::string name = part.path().filename();
      if (!name.starts_with("step") && name != "labs") continue;
      fs::copy(part, root / name, fs::copy_options::recursive);
    }
    process::run({{"find", root, "-name", "mine*.?pp", "-delete"}});
  }

  process::Command command(std::vector<std::string> words) const {
    words.insert(words.begin(), root / "workshop");
    return {words, {"UNBLOCK_BUILT=1"}, std::chrono::seconds{240}};
  }

  process::Outcome workshop(const std::vector<std::string>& words) const {
    return process::run(command(words));
  }

  // In a shell that has first run `setup`.
  process::Outcome after(const std::string& setup, const std::vector<std::string>& words) const {
    process::Command whole = command(words);
    whole.words.insert(whole.words.begin(), {"sh", "-c", setup + " && exec \"$@\"", "sh"});
    return process::run(whole);
  }

  // As the learner's answer to exercise 3.1, which is among the quickest to compile.
  void answer_with(const std::string& text) const { std::ofstream{mine} << text; }

  // An answer to 3.1 whose run() begins on line 4, with `first`.
  static std::string loop_that(const std::string& first) {
    return "#include <csignal>\n#include <cstdio>\n#include \"loop.hpp\"\n"
           "void Loop::run() { " +
           first +
           "\n  while (!tasks_.empty()) { Task task = tasks_.front(); tasks_.pop(); task(); }\n}\n"
           "void Loop::add(Task task) { tasks_.push(task); }\n";
  }

  process::ScratchFolder folder;
  std::filesystem::path root = canonical(folder.path()) / "a course";
  std::filesystem::path exercise = root / "step03_loop/exercises/1";
  std::filesystem::path mine = exercise / "mine.cpp";
  std::filesystem::path loop = root / "step06_reactor/exercises/loop";
  std::string solution = rig::content_of(course_root / "step03_loop/loop.cpp");
};
