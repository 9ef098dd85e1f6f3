// The workshop's commands for exercises, on a copy of their files; the guide; and the install.
#include <list>
#include <map>
#include <regex>

#include "testing/server.hpp"
#include "workshop_copy.hpp"

namespace {

namespace fs = std::filesystem;
using rig::content_of;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

// Each exercise's name, and its folder.
std::map<std::string, fs::path> exercises_in(const fs::path& root) {
  std::map<std::string, fs::path> found;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{root}) {
    if (entry.path().stem() != "starter") continue;
    const fs::path place = entry.path().parent_path();
    const std::string last = place.filename();
    const std::string top = place.lexically_relative(root).begin()->string();
    if (top == "labs") {
      found[place.parent_path().filename()] = place;
    } else {
      found[last.size() == 1 ? top.substr(5, 1) + '.' + last : last] = place;
    }
  }
  EXPECT_GE(found.size(), 18);
  return found;
}

TEST_F(Workshop, TheListSaysWhatIsSolvedAndWhatIsNext) {
  answer_with(solution);
  std::ofstream{root / "step03_loop/exercises/2/mine.cpp"} << "prose";
  EXPECT_THAT(workshop({"check"}).out, ContainsRegex("3.1 +solved.*3.2 +not yet.*check 1.1"));
  EXPECT_EQ(content_of(mine), solution);
}

TEST_F(Workshop, AWrongCommandLineHasStatusTwo) {
  const std::vector<std::vector<std::string>> lines{
      {"check", "7.1"},
      {"check", "3.1.1"},
      {"check", "chat.4"},
      {"check", "promises.1"},
      {"check", "3.1", "3.2"},
      {"check", "3.1", "--fast"},
      {"check", "--solution"},
      {"check", "3.1", "--watch", "--solution"},
      {"check", "3.1", "--file"},
      {"check", "3.1", "--file", root / "nothing.cpp"},
      {"mark", "3.1"},
      {"mark", "3.1", root / "nothing.cpp"},
      {"mark", "3.1", root / "workshop", "--csv", root / "workshop"},
      {"debug"},
      {"hint"},
      {"solution", "lop"},
      {"reset", "chat", "--to", "4"},
      {"reset", "3.1", "--to", "1"},
      {"handout", root},
      {"reset", "chat.2"}};
  for (const std::vector<std::string>& words : lines) {
    const process::Outcome outcome = workshop(words);
    EXPECT_EQ(outcome.status, 2) << testing::PrintToString(words);
    EXPECT_THAT(outcome.err, testing::StartsWith("workshop: "));
  }
}

TEST_F(Workshop, StagesStopAtTheFirstThatFailsAndTheHintsFollow) {
  if (!has_spoilers) GTEST_SKIP();
  const fs::path chat = root / "step06_reactor/exercises/chat";
  workshop({"reset", "chat", "--to", "1"});
  const process::Outcome outcome = workshop({"check", "chat"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, ContainsRegex("passed +chat.1.*not yet +chat.2.*\n +chat.3"));

  std::smatch failed;
  ASSERT_TRUE(std::regex_search(outcome.out, failed, std::regex{"FAILED  (.*)"}));
  std::ofstream{chat / "spoilers/2.md"} << "## Hint 1\nGeneral\n## If \"other\" fails\nOther\n"
                                        << "## If \"" << failed[1] << "\" fails\nParticular\n";
  EXPECT_THAT(workshop({"hint", "chat"}).out,
              AllOf(ContainsRegex("For stage 2.*Particular"), Not(ContainsRegex("General|Other"))));
  EXPECT_THAT(workshop({"hint", "chat"}).out, ContainsRegex("Particular.*General"));
  EXPECT_EQ(workshop({"check", "chat.1"}).status, 0);
}

TEST_F(Workshop, AHintForOneCheckNamesACheckOfItsStage) {
  const std::regex heading{"\n## (If \"(.*)\" fails|If.*)"};
  for (const auto& [name, place] : exercises_in(root)) {
    const std::string program = "check_" + std::regex_replace(name, std::regex{"[.]"}, "_");
    const fs::path starter = programs / "../exercises" / (program + "_starter");
    if (!exists(starter) || !exists(place / "spoilers")) continue;  // Its lab was left out.
    const std::string checks = '\n' + process::run({{starter, "--list"}}).out;
    for (const fs::directory_entry& page : fs::directory_iterator{place / "spoilers"}) {
      const std::string stage = page.path().stem() == "README" ? "1" : page.path().stem();
      const std::string text = content_of(page);
      for (std::sregex_iterator at{text.begin(), text.end(), heading}, end; at != end; ++at) {
        EXPECT_THAT(checks, HasSubstr('\n' + stage + ' ' + at->str(2) + '\n')) << page << at->str();
      }
    }
  }
}

TEST_F(Workshop, WithNoSpoilersItSaysSo) {
  fs::remove_all(root / "step03_loop/exercises/2/spoilers");
  for (const std::vector<std::string>& words :
       {std::vector<std::string>{"hint", "3.2"}, {"check", "3.2", "--solution"}}) {
    EXPECT_THAT(workshop(words).err, HasSubstr("this copy of the course has no"));
  }
}

TEST_F(Workshop, ResetsAtOnceLoseNothing) {
  answer_with("my work");
  std::list<process::Child> resets;
  for (int i = 0; i < 8; ++i) resets.emplace_back(command({"reset", "3.1"}));
  for (process::Child& reset : resets) EXPECT_EQ(reset.finish().status, 0);
  EXPECT_EQ(content_of(exercise / "mine.1.cpp"), "my work");
  EXPECT_FALSE(exists(exercise / "mine.2.cpp"));
}

TEST_F(Workshop, WatchChecksAtEachSaveAndMovesOn) {
  process::Child watch{command({"check", "3.1", "--watch"})};
  const auto until_it_waits = [&] {
    std::string text;
    while (const auto line = watch.read_line()) {
      if (line->starts_with("Waiting")) break;
      text += *line + '\n';
    }
    return text;
  };
  EXPECT_THAT(until_it_waits(), HasSubstr("Not solved yet"));
  answer_with(solution);
  EXPECT_THAT(until_it_waits(), ContainsRegex("3.1 is solved.*== 3.2.*not written yet"));
}

TEST_F(Workshop, ResetKeepsEveryEarlierTryOfEveryExercise) {
  for (const auto& [name, place] : exercises_in(root)) {
    const std::string type = fs::exists(place / "starter.hpp") ? ".hpp" : ".cpp";
    for (const char* answer : {"first", "second"}) {
      std::ofstream{place / ("mine" + type)} << answer;
      EXPECT_EQ(workshop({"reset", name}).status, 0) << name;
    }
    EXPECT_EQ(content_of(place / ("mine" + type)), content_of(place / ("starter" + type)));
    EXPECT_EQ(content_of(place / ("mine.1" + type)), "first");
    EXPECT_EQ(content_of(place / ("mine.2" + type)), "second");
  }
}

TEST_F(Workshop, EveryExerciseIsListedAndGivesItsHintsOneAtATimeAndThenASolution) {
  if (!has_spoilers) GTEST_SKIP();
  const std::string list = '\n' + workshop({"check"}).out;
  std::vector<std::string> names;
  for (const auto& [name, place] : exercises_in(root)) {
    EXPECT_THAT(list, ContainsRegex('\n' + name + " +not begun +[A-Za-z]"));
    if (!fs::exists(place / "1.md")) names.push_back(name);
    for (int stage = 1; fs::exists(place / (std::to_string(stage) + ".md")); ++stage) {
      names.push_back(name + '.' + std::to_string(stage));
    }
  }
  for (const std::string& name : names) {
    for (std::size_t tier = 1; tier <= 3; ++tier) {
      EXPECT_EQ(rig::count_of("## ", workshop({"hint", name}).out), tier) << name;
    }
    EXPECT_THAT(workshop({"solution", name}).out,
                AllOf(ContainsRegex("## Solution\n+[^\n]"), Not(HasSubstr("<!--"))))
        << name;
  }
}

TEST(Chat, ItsProgramRelaysALineBetweenTwoClients) {
  if (!has_spoilers) GTEST_SKIP();
  process::Child chat{{{programs / "chat_solution", "0"}, {}, std::chrono::seconds{60}}};
  const std::string line = chat.read_line().value();
  const auto port = static_cast<std::uint16_t>(std::stoi(line.substr(line.find("port ") + 5)));
  rig::Peer ann{port};
  rig::Peer bob{port};
  EXPECT_EQ(bob.read_until("\n"), "Welcome.\n");
  ann.send("hello\n");
  EXPECT_EQ(bob.read_until("\n"), "hello\n");
  EXPECT_EQ(run_built("chat_solution", {std::to_string(port)}).status, 1);
  EXPECT_EQ(run_built("chat_solution", {"70000"}).status, 2);
}

TEST(Guide, TheSchedulesAddUp) {
  const std::string guide = content_of(course_root / "docs/teaching.md");
  const std::regex row{R"(\| (\d+) \| (\d+) \| (\d+) \|)"};
  std::string totals = "| **in all** |";
  for (const int column : {1, 2, 3}) {
    int sum = 0;
    for (std::sregex_iterator at{guide.begin(), guide.end(), row}, end; at != end; ++at) {
      sum += std::stoi((*at)[column]);
    }
    totals += " **" + std::to_string(sum) + "** |";
  }
  EXPECT_THAT(guide, HasSubstr(totals));
}

TEST(Install, TheRaceRunsFromWhereItIsInstalled) {
  const process::ScratchFolder prefix;
  ASSERT_EQ(
      process::run({{"cmake", "--install", programs / "..", "--prefix", prefix.path()}}).status, 0);
  const process::Outcome race =
      process::run({{prefix.path() / "bin/unblock", "race", "--round=healthy", "--slow=0"}});
  EXPECT_EQ(race.status, 0) << race.err;
  EXPECT_THAT(race.out, HasSubstr("6 reactor"));
}

}  // namespace
