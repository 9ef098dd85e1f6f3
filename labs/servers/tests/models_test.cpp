// What sets the models apart, and the lab's pitfalls.
#include <csignal>
#include <deque>

#include "process/memory.hpp"
#include "servers/rig/running_server.hpp"
#include "testing/course.hpp"

using namespace std::chrono_literals;

namespace {

using testing::HasSubstr;

TEST(Models, AllButTwoAnswerAPingDuringAComputation) {
  for (const std::string model : model_names) {
    const RunningServer server{model};
    std::optional<Client> hog{server.port()};
    hog->get("/ping");
    hog->ask("/fib?n=45");
    std::this_thread::sleep_for(100ms);
    Client other{server.port()};
    other.ask("/ping");
    const bool freezes = model == "iterative" || model == "reactor";
    EXPECT_EQ(other.hears_within(freezes ? 100 : 20'000), !freezes) << model;
    EXPECT_FALSE(hog->hears_within(0)) << model;
    hog.reset();
    EXPECT_EQ(other.reply().status, 200) << model;
  }
}

TEST(Models, ThoseWithProcessesOutliveACrash) {
  for (const char* model : {"fork", "prefork", "reactor-processes"}) {
    RunningServer server{model, {"--workers=1"}};
    Client victim{server.port()};
    const int first = victim.served_by();
    server.crash(first);
    victim.read_to_end();
    EXPECT_NE(Client{server.port()}.served_by(), first) << model;
    EXPECT_EQ(server.stop(SIGTERM).status, 0);
  }
}

TEST(Models, WorkersEndIfTheirParentIsKilled) {
  RunningServer server{"prefork"};
  server.get("/ping");
  EXPECT_EQ(server.stop(SIGKILL).status, 128 + SIGKILL);
}

TEST(Models, AtTheCeilingAClientWaitsForAnotherToLeave) {
  for (const char* model : {"fork", "prefork", "threads"}) {
    const RunningServer server{model, {"--workers=2", "--client-timeout=60"}};
    std::deque<Client> served;
    while (served.size() < 2) served.emplace_back(server.port()).get("/ping");
    Client third{server.port()};
    third.ask("/ping");
    EXPECT_FALSE(third.hears_within(200)) << model;
    served.pop_front();
    EXPECT_EQ(third.reply().status, 200) << model;
  }
}

TEST(Models, AFullQueueGets503) {
  const RunningServer server{"offload", {"--workers=1"}};
  std::deque<Client> hogs;
  while (hogs.size() < 80) hogs.emplace_back(server.port()).ask("/fib?n=45");
  EXPECT_EQ(hogs.back().reply().status, 503);
  EXPECT_EQ(server.get("/ping").status, 200);
}

// One that spins is never seen to go to sleep.
TEST(Models, OutOfDescriptorsTheySleepBetweenTries) {
  if (!std::filesystem::exists("/proc/self/status")) GTEST_SKIP() << "there is no /proc";
  for (const char* model : {"reactor", "threads"}) {
    const RunningServer server{model, {"--client-timeout=60"}, 30};
    std::deque<Client> crowd;
    while (crowd.size() < 60) crowd.emplace_back(server.port());
    std::this_thread::sleep_for(300ms);
    const auto sleeps = [file = "/proc/" + std::to_string(server.pid()) + "/status"] {
      return process::proc_figure("voluntary_ctxt_switches", file);
    };
    EXPECT_TRUE(rig::eventually([&, before = sleeps()] { return sleeps() > before + 2; })) << model;
    crowd.clear();
    EXPECT_EQ(server.get("/ping").status, 200) << model;
  }
}

TEST(Models, AWrongCommandLineOrABusyPortIsRefused) {
  const RunningServer server{"reactor"};
  EXPECT_EQ(run_built("lab_server", {"--model=magic"}).status, 2);
  EXPECT_THAT(
      run_built("lab_server", {"--model=fork", "--port", std::to_string(server.port())}).err,
      HasSubstr("in use"));
}

TEST(Pitfalls, TheBigLockHurtsComputingAndNotWaiting) {
  EXPECT_THAT(run_pitfall("big_lock").out,
              testing::ContainsRegex("computing.*in turn.*waiting.*together"));
}

}  // namespace
