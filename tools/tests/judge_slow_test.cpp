// The judge's cases that wait out a limit, need a debugger, or compile a loop or a runtime.
#include <csignal>

#include "testing/server.hpp"
#include "workshop_copy.hpp"

namespace {

namespace fs = std::filesystem;
using rig::content_of;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

using SlowJudge = Workshop;

TEST_F(SlowJudge, ShowsPrintsAndTheLineOfASpinForTheFailedCheckAlone) {
  answer_with(loop_that(R"(if (tasks_.size() > 2) puts("passing"); else { )"
                        R"(std::signal(SIGALRM, SIG_IGN); for (;;) puts("\033[2Jhere"); })"));
  const process::Outcome outcome = workshop({"check", "3.1"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, ContainsRegex("  ok .*FAILED.*it prints: .*here.*It was at mine.cpp:4"));
  EXPECT_THAT(outcome.out, AllOf(Not(HasSubstr("passing")), Not(HasSubstr("\033"))));
  EXPECT_LT(outcome.out.size(), 2000);
}

TEST_F(SlowJudge, TheRuntimeStandsOnTheLearnersLoopJustWhileThatIsSolved) {
  workshop({"reset", "runtime", "--to", "1"});
  std::ofstream{loop / "mine.hpp"} << "#include \"own.hpp\"\n";
  std::ofstream{loop / "own.hpp"} << "prose";
  EXPECT_THAT(workshop({"check", "runtime.1"}).out, ContainsRegex("On our loop.*is solved"));

  std::ofstream{loop / "own.hpp"} << content_of(loop / "spoilers/other_design.hpp");
  EXPECT_THAT(workshop({"check", "runtime.1"}).out, ContainsRegex("On your own loop.*is solved"));
  EXPECT_EQ(workshop({"run", "runtime.1", "--mine"}).status, 0);
}

TEST_F(SlowJudge, TheMachinesFaultIsNotTheAnswersAndIsNotRemembered) {
  answer_with(solution);
  const std::map<std::string, std::string> causes{
      {"ulimit -v 3000000", "ulimit -v"},
      {"ulimit -f 100", "ulimit -f"},
      {"export ASAN_OPTIONS=verbosity=nonsense", "the sanitizer could not start"}};
  for (const auto& [setup, cause] : causes) {
    const process::Outcome outcome = after(setup, {"check", "3.1"});
    EXPECT_EQ(outcome.status, 2) << setup;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
    EXPECT_EQ(outcome.out, "");
  }
  std::ofstream{loop / "mine.hpp"} << content_of(loop / "spoilers/solution.hpp");
  EXPECT_EQ(after("ulimit -f 100", {"check", "runtime.1"}).status, 2);
  EXPECT_FALSE(exists(root / "build/hints/loop.not_solved_by"));
}

TEST_F(SlowJudge, SaysThatTheDiskIsFull) {
  answer_with(solution);
  create_directory(root / "build/answers");
  process::Command check = command({"check", "3.1"});
  check.words.insert(check.words.begin(), {"bwrap", "--dev-bind", "/", "/", "--size", "65536",
                                           "--tmpfs", root / "build/answers"});
  const process::Outcome outcome = process::run(check);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("the disk is full"));
}

// The answer stands in for a check that times out: it fails once, after the judge has been resumed.
TEST_F(SlowJudge, AFailureAcrossASuspensionIsTriedAgain) {
  const fs::path flag = folder.path() / "flag";
  const std::string name = '"' + flag.string() + '"';
  answer_with(solution +
              "#include <fstream>\n#include <unistd.h>\nint early = [] { if (!std::ifstream{" +
              name + "}) { std::ofstream{" + name + "}; sleep(1); _exit(1); } return 0; }();");
  process::Child check{command({"check", "3.1"})};
  ASSERT_TRUE(rig::eventually([&] { return exists(flag); }, std::chrono::seconds{100}));
  check.signal(SIGSTOP);
  check.signal(SIGCONT);
  const process::Outcome outcome = check.finish();
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("suspended"));
}

TEST_F(SlowJudge, ResetGivesJustTheFirstStages) {
  for (const std::string name : {"loop", "runtime", "chat"}) {
    ASSERT_EQ(workshop({"reset", name, "--to", "2"}).status, 0);
    EXPECT_THAT(workshop({"check", name}).out,
                ContainsRegex("passed +[a-z]+.2[^\n]*\nnot yet +[a-z]+.3"));
  }
  EXPECT_THAT(workshop({"reset", "loop", "--to", "1"}).out, HasSubstr("kept as"));
}

#if __GNUC__ == 12 && !defined(__clang__)
TEST_F(SlowJudge, NamesTheBugsOfGcc12) {
  const std::string types = R"(
#include <coroutine>
    struct Job { std::coroutine_handle<> body; struct promise_type { Job get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
      std::suspend_always initial_suspend() { return {}; } void unhandled_exception() {}
      std::suspend_never final_suspend() noexcept { return {}; } void return_void() {} }; };
    struct Yes : std::suspend_never { Yes(auto...) {} Yes(const Yes&) = delete; bool await_resume() { return true; } };
    bool has_run = false;
    Yes take(std::function<void()>) { return {}; }
)";
  const std::map<std::string, std::string> advice{
      {"if (co_await Yes{}) has_run = true;", "in a condition"},
      {"std::string s(99, 'x'); co_await take([s] {});", "destroyed twice"},
      {"auto yes = std::make_unique<Yes>(); co_await *yes;", "the copy is awaited"}};
  for (const auto& [body, words] : advice) {
    answer_with(loop_that("void start(); start();") + types + "Job job() { " + body +
                " }\nvoid start() { job().body(); if (!has_run) throw std::runtime_error{\"never "
                "ran\"}; }");
    EXPECT_THAT(workshop({"check", "3.1"}).out, ContainsRegex("g\\+\\+ 12.*mine.cpp:17.*" + words));
  }
}
#endif

TEST_F(SlowJudge, EitherDebuggerStopsInTheLastCallThatTheStoryNames) {
  std::ofstream{loop / "mine.hpp"} << "struct Reactor {\n  void future_tick(Callback) {}\n"
                                      "  void run() { int lazy = 1; }\n};";
  const std::string typing = "exec <" + folder.write("typed", "continue\nkill\nquit\n").string();
  EXPECT_THAT(after(typing, {"debug", "loop"}).out,
              ContainsRegex("FAILED.*Reactor::run.*mine.hpp:3.*SIGABRT"));
  EXPECT_THAT(after(typing, {"debug", "loop", "--lldb"}).out,
              ContainsRegex("FAILED.*\\(lldb\\).*Reactor::run.*mine.hpp:3"));
}

TEST_F(SlowJudge, AHandoutConfiguresAndOffersNothingThatItLacks) {
  const fs::path handout = folder.path() / "hand out";
  ASSERT_EQ(process::run({{course_root / "workshop", "handout", handout}}).status, 0);
  const std::string script = R"(cd "$0" && find . -name .git -o -name spoilers -o -name slides
    grep -r --include='*.md' 'workshop hint' step0* labs; ./workshop help | grep 'next hint'
    "$1" && cmake -B build -G Ninja >&2 && ninja -C build -n all >&2)";
  const process::Outcome outcome =
      process::run({{"sh", "-c", script, handout, programs / "check_pages"}});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("runtime_7_solution"), Not(HasSubstr("check_loop_wrong"))));
}

}  // namespace
