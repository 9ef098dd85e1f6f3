// PROGRAM [STAGE] runs an exercise's checks up to the first failure, and reports in plain words.
//   --strict        a missed challenge is a failure, as it is when only challenges are asked for
// These options are for the judge:
//   --list          only name the checks
//   --all           go on after a failure, unless it had to be stopped: each such takes seconds
//   --debug NAME    run that check, in this process
// If UNBLOCK_REPORT names a file, lines of JSON go there: the list of checks, and then each result.
#include "exercise/check.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <tuple>
#include <vector>

#include "json/json.hpp"

namespace {

struct Check {
  int stage;
  std::string name;
  void (*body)();
  bool is_challenge;
};

std::vector<Check>& all_checks() {
  static std::vector<Check> checks;
  return checks;
}

// "FollowsARedirect" becomes "follows a redirect", and "CallsOn_done" "calls on_done".
std::string in_words(const std::string& name) {
  std::string words;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0 && !words.empty()) words += ' ';
    words += static_cast<char>(std::tolower(letter));
  }
  return words;
}

std::string in_quotes(const std::string& text) {
  return dump(json::Value{text.substr(0, 200)}) + (text.size() > 200 ? " and more" : "");
}

struct Options {
  bool only_lists = false;
  bool goes_on = false;
  bool is_strict = false;
};

// Also drops the checks that were not asked for.
Options read_options(int argc, char** argv) {
  Options options;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    options.only_lists |= word == "--list";
    options.goes_on |= word == "--all";
    options.is_strict |= word == "--strict";
    if (word == "--debug" && ++i < argc) {
      check::run_trials_in_this_process();
      std::erase_if(all_checks(), [&](const Check& each) { return each.name != argv[i]; });
    } else if (!word.starts_with("--")) {
      std::erase_if(all_checks(),
                    [&](const Check& each) { return std::to_string(each.stage) != word; });
    }
  }
  options.is_strict |= std::all_of(all_checks().begin(), all_checks().end(),
                                   [](const Check& each) { return each.is_challenge; });
  return options;
}

// The file is not kept open, so that no check inherits it.
void add_to_report(const char* text) {
  const char* const path = std::getenv("UNBLOCK_REPORT");
  if (path == nullptr) return;
  std::FILE* const file = std::fopen(path, "a");
  if (file != nullptr && std::fputs(text, file) >= 0 && std::fclose(file) == 0) return;
  std::perror(path);
  std::_Exit(2);
}

// This runs after the sanitizer's start, and before the answer's globals are made. If there is no
// report, the judge knows that the answer is not to blame.
[[gnu::constructor(101)]] void begin_report() {
  add_to_report("");
}

void report(const json::Value& line) {
  add_to_report((dump(line) + '\n').c_str());
}

bool have_all_passed = true;

bool run_checks(const Options& options) {
  for (const Check& each : all_checks()) {
    const check::Verdict verdict = check::run_trial(each.body);
    report(json::object(
        {{"result", verdict.passed ? "passed" : "failed"}, {"account", verdict.account}}));
    const bool may_miss = each.is_challenge && !options.is_strict;
    const char* const failure = may_miss ? "  MISSED  " : "  FAILED  ";
    std::cout << (verdict.passed ? "  ok      " : failure) << each.name << '\n';
    if (verdict.passed) continue;
    if (!options.goes_on) std::cout << '\n' << verdict.account << '\n';
    if (may_miss) continue;
    have_all_passed = false;
    if (!options.goes_on || verdict.was_stopped) break;  // One thing to mend at a time.
  }
  return have_all_passed;
}

}  // namespace

bool check::list(int stage, const char* name, void (*body)(), Kind kind) {
  all_checks().push_back({stage, in_words(name), body, kind == Kind::challenge});
  return true;
}

bool check::is_after_a_failure() {
  return !have_all_passed;
}

void check::expect(bool holds, const std::string& otherwise) {
  if (!holds) check::fail(otherwise);
}

void check::expect_same(const std::string& what, const std::string& found,
                        const std::string& expected) {
  if (found == expected) return;
  check::fail(what + ":\n  expected  " + in_quotes(expected) + "\n  but got   " + in_quotes(found));
}

int main(int argc, char** argv) {
  // So that what an answer prints reaches the story at once, and is not lost if it crashes.
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  std::cout << std::unitbuf;
  const Options options = read_options(argc, argv);
  std::vector<Check>& checks = all_checks();
  std::stable_sort(checks.begin(), checks.end(), [](const Check& a, const Check& b) {
    return std::tie(a.stage, a.is_challenge) < std::tie(b.stage, b.is_challenge);
  });
  json::Value list = json::array();
  for (const Check& each : checks) {
    list.append(json::object(
        {{"stage", each.stage}, {"name", each.name}, {"challenge", each.is_challenge ? 1 : 0}}));
    if (options.only_lists) std::cout << each.stage << ' ' << each.name << '\n';
  }
  report(json::object({{"checks", list}}));
  // The destructors of an answer's globals run in a trial, where they are watched, or not at all.
  if (checks.empty()) std::_Exit(2);
  std::_Exit(options.only_lists || run_checks(options) ? 0 : 1);
}
