// Which lines are quoted, and when none are.
#include "trace/code.hpp"

#include <gmock/gmock.h>

#include <chrono>
#include <fstream>

#include "trace/trace.hpp"

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;

namespace {

// Files in the build's folder, where CTest runs this, and a program that is newer than they are.
class Quote : public testing::Test {
 protected:
  Quote() {
    create_directory(folder);
    std::ofstream{file} << "one\r\ntwo\r\n";
    std::ofstream{program} << "built";
    last_write_time(program, fs::file_time_type::clock::now() + 1min);
  }
  ~Quote() override { remove_all(folder); }

  fs::path folder = fs::absolute(testing::UnitTest::GetInstance()->current_test_info()->name());
  fs::path file = folder / "real.cpp";
  fs::path program = folder / "program";
};

}  // namespace

TEST_F(Quote, GivesTheLineThatTheCompilerNamed) {
  const trace::Line here = trace::Line::current();
  const trace::Code code = trace::quote(program, here.file_name(), here.line());
  EXPECT_EQ(code.file, "common/trace/tests/code_test.cpp");
  EXPECT_THAT(code.lines.at(code.line - code.first_line), HasSubstr("Line here ="));
}

TEST_F(Quote, NamesTheFileBehindALinkAndDropsCarriageReturns) {
  create_symlink(file, folder / "link.cpp");
  const trace::Code code = trace::quote(program, folder / "link.cpp", 1);
  EXPECT_THAT(code.file, testing::EndsWith("real.cpp"));
  EXPECT_THAT(code.lines, testing::ElementsAre("one", "two"));
}

TEST_F(Quote, QuotesNothingOfAFileThatHasChangedOrGone) {
  last_write_time(file, last_write_time(program) + 1s);
  for (const fs::path& source : {file, folder / "gone.cpp"}) {
    const trace::Code code = trace::quote(program, source, 1);
    EXPECT_THAT(code.why_missing, HasSubstr("had changed"));
    EXPECT_TRUE(code.lines.empty());
  }
}
