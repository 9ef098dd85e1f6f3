// The exercises, and the learner's files among them.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <vector>

namespace judge {

namespace fs = std::filesystem;

#ifdef __APPLE__
constexpr bool is_macos = true;
#else
constexpr bool is_macos = false;
#endif

// Ends the command with that status, and with the message if there is one.
struct Refusal : std::runtime_error {
  explicit Refusal(const std::string& why, int code = 2) : runtime_error{why}, status{code} {}
  int status;
};

// A line of exercises.cmake, or one stage of that exercise.
struct Exercise {
  std::string name;
  fs::path root;  // Of the course.
  fs::path folder;
  fs::path solution;
  std::string stands_on;            // The name of the exercise beneath it, if any.
  std::vector<fs::path> forbidden;  // From the root.
  int stages = 0;                   // None, if it is all of a piece.
  int stage = 0;                    // The one that was asked for, if any.

  Exercise at_stage(int number) const;
  std::string full_name() const;  // "loop.3"
  std::string checks() const;     // The name of their target, and of its recipe.
  fs::path starter() const;
  fs::path mine() const;
  fs::path page() const;
  fs::path hints() const;  // A handout has no such page.
  std::string title() const;
  // Where one small fact about the learner's progress is kept.
  fs::path note(const std::string& kind) const;
};

std::vector<Exercise> all_exercises(const fs::path& root);
// Takes NAME or NAME.STAGE.
Exercise find_exercise(const fs::path& root, const std::string& name);

// Has ./workshop bring a recipe up to date, with all that it links.
void prepare(const Exercise& exercise, const std::string& recipe);
// Copies the starter, unless the learner has a file.
void begin(const Exercise& exercise);
bool is_begun(const Exercise& exercise);
// Makes that their answer. Returns where their work is kept, or nothing if there was none.
fs::path begin_again(const Exercise& exercise, const std::string& text);

// Empty if it cannot be read.
std::string read_file(const fs::path& file);
void write_file(const fs::path& file, const std::string& text);
std::vector<std::string> split(const std::string& text, char end = '\n');
bool mentions(const std::string& text, const std::string& part);
// The first lines of another program's output, made safe for a terminal.
std::string first_lines(const std::string& text, std::size_t count);
// Whether it is `place`, or below it, once links are followed.
bool is_within(const fs::path& path, const fs::path& place);
// As the learner would type it.
std::string shown(const fs::path& path);
// Runs a program that shares our terminal, and returns its status.
int run_attached(std::vector<std::string> words);

}  // namespace judge
