// A raw process id may be stale, or be 0 or -1, which reach far more than one process.
#include <unistd.h>

#include <regex>

#include "testing/course.hpp"
#include "testing/files.hpp"

TEST(Signals, AreSentOnlyThroughAnOwner) {
  // A script may still end itself, and a reader the job that they have just started.
  const std::regex raw{
      R"((^|[^.\w]|process\.)(p?kill|killpg|killall)( *\(| +(?!(-\w+ )?\$[$!])[-"$\d]))"};
  std::vector<std::string> senders;
  for (const auto& [path, text] : course_files({".cpp", ".hpp", ".sh", ".js"})) {
    std::istringstream lines{text};
    for (std::string line; std::getline(lines, line);) {
      if (line.find("kill") != std::string::npos && std::regex_search(line, raw)) {
        senders.push_back(path);
        break;
      }
    }
  }
  EXPECT_THAT(senders, testing::ElementsAre("/common/process/handle.cpp",
                                            "/common/process/tests/handle_test.cpp",
                                            "/tools/workshop/jobs.sh"));
}

TEST(Signals, TheScriptsSendThemOnlyToTheirOwnLivingJobs) {
  const std::string script = R"(
    . "$0"
    function kill { echo "$2 ${4//$living/living}"; }
    true & ended=$!
    wait
    sleep 1 >/dev/null & living=$!
    for id in "" 0 1 -1 "$ended" "-$ended" "$1" "$living" "-$living"; do signal_job TERM "$id"; done)";
  const process::Outcome outcome = process::run(
      {{"bash", "-c", script, course_root / "tools/workshop/jobs.sh", std::to_string(::getpid())}});
  EXPECT_EQ(outcome.out, "TERM living\nTERM -living\n");
}
