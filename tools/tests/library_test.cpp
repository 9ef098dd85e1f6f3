// The two libraries, in a program of somebody else's, by each of the ways that their pages give.
#include "process/scratch_folder.hpp"
#include "testing/course.hpp"
#include "testing/server.hpp"

namespace {

struct Library : testing::Test {
  Library() {
    std::filesystem::copy(course_root / "step06_reactor/reactor", folder.path() / "reactor",
                          std::filesystem::copy_options::recursive);
    std::filesystem::copy(folder.path() / "reactor/example/forwarder.cpp",
                          folder.path() / "app.cpp");
  }

  void write_project(const std::string& line) const {
    folder.write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\n" +
                                       line +
                                       "\nadd_executable(app app.cpp)\n"
                                       "target_link_libraries(app unblock::reactor)\n");
  }

  // The script is to make out/app.
  void expect_a_forwarder_from(const std::string& script) const {
    const auto built =
        process::run({{"sh", "-ec", "cd \"$0\"; " + script, folder.path(), programs}});
    ASSERT_EQ(built.status, 0) << built.out << built.err;
    const rig::Server echo{[](rig::Peer& peer) { peer.send(peer.read_until("\n")); }};
    process::Child app{
        {{folder.path() / "out/app", std::to_string(echo.port())}, {}, std::chrono::seconds{60}}};
    rig::Peer client{static_cast<std::uint16_t>(std::stoi(app.read_line().value()))};
    client.send("hello\n");
    EXPECT_EQ(client.read_until("\n"), "hello\n");
  }

  process::ScratchFolder folder;
};

TEST_F(Library, BuildsWithABareCompiler) {
  expect_a_forwarder_from("mkdir out; c++ -std=c++20 -I reactor app.cpp reactor/*.cpp -o out/app");
}

TEST_F(Library, BuildsAsASubdirectory) {
  write_project("add_subdirectory(reactor)");
  expect_a_forwarder_from("cmake -B out -G Ninja; ninja -j 1 -C out");
}

// A shared library that has a Channel of its own and runs a task, and a program that calls it.
struct Runtime : testing::Test {
  void expect_it_to_run(const std::string& finding, const std::string& script) const {
    folder.write("CMakeLists.txt",
                 "cmake_minimum_required(VERSION 3.22)\nproject(app CXX)\n" + finding + R"(
      add_library(naps SHARED channel.cpp naps.cpp)
      target_link_libraries(naps PRIVATE unblock::runtime)
      add_executable(app app.cpp)
      target_link_libraries(app naps)
      install(TARGETS app))");
    folder.write("channel.cpp", "struct Channel { ~Channel(); }; Channel::~Channel() {}");
    folder.write("naps.cpp", R"(
      #include <channel.hpp>
      #include <unblock/runtime.hpp>
      void nap() {
        Reactor reactor{unblock::best_poller()};
        const Channel channel{reactor, 0};
        unblock::run_task(reactor, unblock::sleep_for({reactor}, std::chrono::milliseconds{1}));
      })");
    folder.write("app.cpp", "void nap(); int main() { nap(); }");
    const auto outcome = process::run({{"sh", "-ec", "cd \"$0\"; " + script + "; out/app",
                                        folder.path(), programs, course_root}});
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  }

  process::ScratchFolder folder;
};

TEST_F(Runtime, IsFoundByItsVersionAfterTheCourseIsInstalled) {
  expect_it_to_run("find_package(unblock " UNBLOCK_VERSION " EXACT REQUIRED)", R"(
    cmake --install "$1/.." --prefix "$PWD/here"
    cmake -B out -G Ninja -DCMAKE_PREFIX_PATH="$PWD/here"; ninja -C out)");
}

TEST_F(Runtime, IsFetchedFromAGitUrlAndNotInstalled) {
  if (process::run({{"sh", "-c", "command -v git"}}).status != 0) GTEST_SKIP() << "there is no git";
  expect_it_to_run(R"(
    include(FetchContent)
    FetchContent_Declare(unblock GIT_REPOSITORY "file://${PROJECT_SOURCE_DIR}/course" GIT_TAG main)
    FetchContent_MakeAvailable(unblock))",
                   R"sh(
    git init -q -b main course
    git -C course --work-tree "$2" add CMakeLists.txt common/net common/scope labs/runtime/library \
      step06_reactor/reactor
    git -C course -c user.name=test -c user.email=test@localhost commit -qm "The libraries"
    cmake -B out -G Ninja; ninja -j 1 -C out; cmake --install out --prefix "$PWD/here"
    [ "$(find here -type f)" = here/bin/app ])sh");
}

}  // namespace
