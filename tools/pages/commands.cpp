// Runs the commands that a page tells its reader to type.
#include <cctype>
#include <iostream>
#include <set>

#include "checks.hpp"
#include "process/process.hpp"

namespace {

namespace fs = std::filesystem;

std::string note(const Block& block, const std::string& name, const std::string& otherwise) {
  return block.notes.contains(name) ? block.notes.at(name) : otherwise;
}

process::Outcome shell(const std::string& script, const fs::path& folder) {
  // UNBLOCK_BUILT keeps ./workshop from building or installing anything.
  return process::run({{"bash", "-ec", "cd \"$0\"; exec 2>&1; " + script, folder},
                       {"UNBLOCK_BUILT=1"},
                       std::chrono::seconds{200}});
}

// Those of three letters or more, with no digit.
std::set<std::string> words_of(const Lines& lines) {
  std::set<std::string> words;
  for (const std::string& line : lines) {
    std::string word;
    for (const unsigned char letter : line + ' ') {
      if (std::isalnum(letter) != 0) {
        word += static_cast<char>(letter);
        continue;
      }
      if (word.size() > 2 && word.find_first_of("0123456789") == std::string::npos)
        words.insert(word);
      word.clear();
    }
  }
  return words;
}

}  // namespace

void mirror_course(const fs::path& folder) {
  fs::create_symlink(UNBLOCK_BUILD, folder / "build");
  for (const fs::directory_entry& entry : fs::directory_iterator{fs::current_path()}) {
    const fs::path name = entry.path().filename();
    // Not plain files, which may be a reader's own, from typing these same commands.
    if (name == "workshop" || (entry.is_directory() && name != "build")) {
      fs::create_symlink(entry, folder / name);
    }
  }
}

std::optional<Lines> run_block(const Block& block, const fs::path& folder) {
  const bool shows_output = block.language == "console";
  if ((!shows_output && block.language != "sh") || block.notes.contains("not run")) return {};
  if (shell("PATH=$PATH:/usr/sbin command -v " + note(block, "needs", "sh"), folder).status != 0) {
    std::cout << "Left out a command that needs " << block.notes.at("needs") << ".\n";
    return {};
  }
  std::string script = shows_output ? block.lines.at(0).substr(2) : "";
  for (const std::string& line : shows_output ? Lines{} : block.lines) script += line + '\n';
  const process::Outcome outcome = shell("{ " + script + "\n} >output.txt 2>&1", folder);
  if (std::to_string(outcome.status) != note(block, "status", "0")) {
    throw std::runtime_error{"it ended with status " + std::to_string(outcome.status) + ":\n" +
                             outcome.out + shell("cat output.txt", folder).out};
  }
  if (!shows_output) return {};
  Lines fresh =
      split(block.lines[0] + '\n' + shell("<output.txt " + note(block, "shown", "cat"), folder).out,
            "\n");
  fresh.pop_back();
  return fresh;
}

void check_output(const Block& block, const Lines& fresh) {
  if (block.lines.size() == 1) throw std::runtime_error{"it shows no output"};
  const std::set<std::string> printed = words_of(fresh);
  for (const std::string& word : words_of(block.lines)) {
    if (printed.contains(word)) continue;
    std::string message = "it shows '" + word + "', which the command no longer prints:";
    for (const std::string& line : fresh) message += "\n  " + line;
    throw std::runtime_error{message};
  }
}
