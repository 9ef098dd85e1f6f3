// ./workshop mark: what a teacher gets, and what a pupil's answer does not.
#include <array>
#include <regex>

#include "testing/server.hpp"
#include "workshop_copy.hpp"

namespace {

namespace fs = std::filesystem;
using rig::content_of;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

struct Marking : Workshop {
  process::Outcome mark(std::vector<std::string> words, const std::string& setup = ":") const {
    words.insert(words.begin(), "mark");
    return after("cd '" + folder.path().string() + "' && " + setup, words);
  }
};

TEST_F(Marking, MarksEachAnswerOnItsOwnInTheOrderGiven) {
  const std::vector<std::array<std::string, 3>> answers{
      {"=right.cpp", solution, "'=right.cpp,solved,1,1,([0-9]+),\\1,,0,.*,passed"},
      {"a \"b\", <c>.txt", "prose", R"("a ""b"", <c>.txt",does not compile,0,1,0,[1-9].*error.*)"},
      {"exits.cpp", solution + "int early = (std::exit(0), 0);", ".*wrong,0,1,0,.*ends before.*"},
      {"hangs.cpp", solution + "#include <unistd.h>\nint early = pause();", ".*never reaches.*"},
      {"babbles.cpp", loop_that("") + "int early = [] { for (;;) puts(\"x\"); return 0; }();",
       ".*wrong.*never reaches.*"},
      {"grows.cpp", loop_that("for (;;) new std::string(9999, 'x');"), ".*wrong,0,1,0,.*"},
      {"late.cpp", loop_that("if (tasks_.size() > 2) return;"),
       ".*wrong,0,1,[1-9].*runs nothing.*"},
      {"borrows.cpp", "#include \"loop.cpp\"", ".*wrong.*includes step03_loop/loop.cpp.*"},
      {"peeks.cpp", "#define F \"spoilers/wrong.cpp\"\n#include F", ".*not compile.*spoilers.*"},
      {"copies.cpp", "#include \"late.cpp\"", ".*not marked.*another of the answers.*"},
      {"main.cpp", solution + "int main() {}", ".*has a main.*"},
      {"Zoë.cpp", content_of(exercise / "starter.cpp") + "\r\n", "Zoë.cpp,not marked.*untouched.*"},
      {"odd.cpp", "#error \xEF\xBF\xBF \xFF \x01 No space left on device", ".*not compile.*"}};
  std::vector<std::string> words{"3.1", "--csv=csv", "--junit=xml", "--feedback=for"};
  for (const auto& [name, text, row] : answers)
    words.push_back(folder.write(name, text).filename());
  words.emplace_back("a course");
  const process::Outcome outcome = mark(words);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out,
              ContainsRegex("right.cpp +solved.*exits.cpp +wrong.*a course +not marked.*a folder"));
  EXPECT_THAT(outcome.err, HasSubstr("[14/14]"));
  EXPECT_FALSE(exists(mine));

  std::ifstream csv{folder.path() / "csv"};
  std::string line;
  std::getline(csv, line);
  EXPECT_THAT(line,
              testing::StartsWith(
                  "\uFEFFfile,verdict,stages_passed,stages,checks_passed,checks,first_failure,"));
  for (const auto& [name, text, row] : answers) {
    std::getline(csv, line);
    EXPECT_TRUE(std::regex_match(line, std::regex{row})) << line;
  }
  const std::string xml = content_of(folder.path() / "xml");
  EXPECT_EQ(rig::count_of("<testsuite ", xml), answers.size() + 1);
  EXPECT_EQ(process::run({{"xmllint", "--noout", folder.path() / "xml"}}).err, "");
  EXPECT_EQ(rig::count_of("failures=\"0\"", xml), 1);
  EXPECT_THAT(xml, HasSubstr("name=\"a &#34;b&#34;, &#60;c&#62;.txt\""));
  EXPECT_THAT(content_of(folder.path() / "for/6-grows.cpp.txt"),
              ContainsRegex("all the memory.*It was at grows.cpp:4"));
}

TEST_F(Marking, TellsOneSlipFromStagesThatAreNotWritten) {
  workshop({"reset", "loop", "--to", "3"});
  folder.write("early.hpp", content_of(loop / "mine.hpp"));
  const std::string whole = content_of(loop / "spoilers/solution.hpp");
  folder.write("slip.hpp", std::regex_replace(whole, std::regex{"::ceil"}, "::floor"));
  mark({"loop", "early.hpp", "slip.hpp", "--csv=csv", "--junit=xml", "--feedback=for"});
  EXPECT_THAT(content_of(folder.path() / "csv"),
              ContainsRegex("stage_8\nearly.*,passed,passed,passed,not written.*\n"
                            "slip.*,passed,passed,[0-9]+ of [0-9]+,[^w]*$"));
  EXPECT_THAT(content_of(folder.path() / "xml"), HasSubstr(R"("stage_4" value="not written")"));
  const std::string feedback = content_of(folder.path() / "for/2-slip.hpp.txt");
  EXPECT_THAT(feedback, HasSubstr("the same cause"));
  EXPECT_LE(rig::count_of("FAILED", feedback), 4);
}

TEST_F(Marking, TakesAnAnswersHeadersButFollowsNoLinkOutOfItsFolder) {
  answer_with("#include \"own.hpp\"");
  std::ofstream{exercise / "own.hpp"} << solution;
  folder.write("has_none.cpp", "#include \"own.hpp\"");
  create_directory(folder.path() / "bob");
  create_symlink(exercise / "own.hpp", folder.path() / "bob/link.cpp");
  fs::create_symlink("knot.cpp", folder.path() / "knot.cpp");
  const process::Outcome outcome = mark({"3.1", mine, "has_none.cpp", "bob/link.cpp", "knot.cpp"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ContainsRegex("mine.cpp +solved.*none.cpp +does not compile.*"
                                         "is a link.*knot.cpp +not marked"));
}

TEST_F(Marking, RunsARuntimeOnItsAuthorsLoop) {
  create_directory(folder.path() / "ann");
  folder.write("ann/runtime.hpp", workshop({"solution", "runtime.2"}).out);
  folder.write("ann/loop.hpp", content_of(loop / "spoilers/other_design.hpp"));
  mark({"runtime.2", "ann/runtime.hpp", "--loop=loop.hpp", "--csv=csv"});
  EXPECT_THAT(content_of(folder.path() / "csv"), ContainsRegex(",loop\n.*solved.*,passed,own\n"));
}

// Everything that the answer reaches for is this test's own. Unconfined, it gets it all.
TEST_F(Marking, ConfinesTheAnswerAndItsCompiler) {
  const rig::Server server{"hello"};
  const std::string notes = (root / "notes.txt").string();
  const fs::path trace = folder.path() / "trace.txt";
  std::ofstream{notes} << "#error the teacher's words";
  folder.write("includes.cpp", "#include \"" + notes + "\"");
  const std::string script = "cat '" + notes + "'; echo $MARKERS_KEY; echo >'" + trace.string() +
                             "'; bash -c 'echo >/dev/tcp/127.0.0.1/" +
                             std::to_string(server.port()) + "'";
  folder.write("runs.cpp", loop_that("std::system(\"" + script + "\"); return;"));
  const auto feedback_after = [&](const std::string& option) {
    mark({"3.1", "--feedback=for", option, "includes.cpp", "runs.cpp"},
         "export MARKERS_KEY=sesame");
    return content_of(folder.path() / "for/1-includes.cpp.txt") +
           content_of(folder.path() / "for/2-runs.cpp.txt");
  };
  EXPECT_THAT(feedback_after("--"), AllOf(ContainsRegex("not compile.*it prints"),
                                          Not(ContainsRegex("teacher's words|sesame"))));
  EXPECT_FALSE(exists(trace));
  EXPECT_EQ(server.connections(), 0);

  EXPECT_THAT(feedback_after("--unconfined"),
              ContainsRegex("teacher's words.*teacher's words.*sesame"));
  EXPECT_TRUE(exists(trace));
  EXPECT_TRUE(rig::eventually([&] { return server.connections() > 0; }));
}

TEST_F(Marking, LeavesNoProcessBehind) {
  const std::string nap = "sleep 20." + std::to_string(::getpid());
  folder.write("naps.cpp",
               solution + "int early = std::system(\"" + nap + " >/dev/null 2>&1 &\");");
  EXPECT_THAT(mark({"3.1", "naps.cpp"}).out, HasSubstr("solved"));
  EXPECT_TRUE(rig::eventually([&] { return process::run({{"pgrep", "-fx", nap}}).status == 1; }));
}

TEST_F(Marking, RefusesWhereItCannotConfine) {
  for (const char* tool : {"bwrap", "sandbox-exec"}) {
    permissions(folder.write(tool, "#!/bin/sh\necho not here >&2; exit 1"), fs::perms::owner_all);
  }
  const process::Outcome outcome = mark({"3.1", exercise / "starter.cpp"}, "PATH=$PWD:$PATH");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, ContainsRegex("not here.*--unconfined"));
}

}  // namespace
