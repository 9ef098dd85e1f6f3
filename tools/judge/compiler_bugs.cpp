// g++ 12 miscompiles three uses of co_await. One is named when the failure has its symptom, and the
// answer has a line of its shape. The judge is built by the compiler that builds the answers.
#include <algorithm>
#include <regex>

#include "verdict.hpp"

namespace judge {
namespace {

#if __GNUC__ == 12 && !defined(__clang__)
constexpr bool is_gcc_12 = true;
#else
constexpr bool is_gcc_12 = false;
#endif

struct CompilerBug {
  const char* symptom;
  const char* shape;  // In which @ is the co_await.
  const char* advice;
};

const std::vector<CompilerBug> compiler_bugs{
    // GCC's bug 106188. The coroutine jumps to nowhere, or never begins.
    {"Sanitizer: |never|not (begun|started|run)|did not|stopped after",
     R"(\b(if|while|switch)\s*\(([^;{()]|\([^()]*\))*\(*@)",
     "If a coroutine has no local variable, a co_await in a condition makes it crash, or\n"
     "never begin. Put the result in a variable, and test that."},
    {"use-after-free|double-free|bad-free|attempting free",
     R"(@[^;]*[(,]\s*(\[(\s*&\w*\s*,)*\s*[=\w][^\]]*\]|[A-Z][\w:]*\{[^}]))",
     "Inside a co_await expression, an aggregate such as Context{reactor, token}, or a lambda\n"
     "that captures a string or a shared_ptr by value, is destroyed twice. Give it a name first."},
    {"use of deleted function|Sanitizer: |never|did not|stopped after",
     R"(@\s*(\*\s*\w|[\w.>-]+(\[|(\.|->)(front|back|value|get|at)\())|)"
     R"(\[[^\]]*\b(\w+)\b[^\]]*\]\s*\([^}]*@\s+\5\s*;)",
     "An awaiter that is reached by *unique_ptr, *optional, an element, a capture or a call that\n"
     "returns a reference is copied, and the copy is awaited. (A Task is not.) Write\n"
     "`auto& awaiter = ...;` first, and co_await that."}};

// As " mine.hpp:12 mine.hpp:40". Only the text round each co_await is searched, since std::regex
// would overflow the stack on a long one.
std::string places_in(const std::string& text, const fs::path& file, const std::regex& shape) {
  std::string places;
  for (auto at = text.find("co_await"); at != std::string::npos && places.size() < 60;
       at = text.find("co_await", at + 1)) {
    const std::string before =
        text.substr(at - std::min<std::size_t>(at, 200), std::min<std::size_t>(at, 200));
    if (!std::regex_search(before + '@' + text.substr(at + 8, 200), shape)) continue;
    const auto line = 1 + std::count(text.data(), text.data() + at, '\n');
    places += ' ' + shown(file.filename()) + ':' + std::to_string(line);
  }
  return places;
}

}  // namespace

std::string compiler_bugs_in(const Answer& answer, const Verdict& verdict) {
  const Check* const failure = verdict.first_failure();
  const std::string& said = failure != nullptr ? failure->account : verdict.compiler_messages;
  if (!is_gcc_12 || verdict.is_solved() || mentions(said, "is not written yet")) return "";
  std::string text;
  for (const CompilerBug& bug : compiler_bugs) {
    if (!std::regex_search(said, std::regex{bug.symptom})) continue;
    const std::regex shape{bug.shape};
    std::string places = places_in(answer.text, answer.file, shape);
    for (const auto& [header, its_text] : answer.headers)
      places += places_in(its_text, header, shape);
    if (places.empty()) continue;
    text += "\nThis may be a bug of g++ 12, and none of yours. Look at" + places + ".\n";
    text += std::string{bug.advice} + '\n';
  }
  return text;
}

}  // namespace judge
