// The reactor, in a program of somebody else's, by each of the three ways that its page gives.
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

TEST_F(Library, IsFoundAfterTheCourseIsInstalled) {
  write_project("find_package(unblock REQUIRED)");
  expect_a_forwarder_from(
      "rm -r reactor; cmake --install \"$1/..\" --prefix \"$PWD/here\";"
      "cmake -B out -G Ninja -DCMAKE_PREFIX_PATH=\"$PWD/here\"; ninja -C out");
}

}  // namespace
