// Finds this file's own lambdas, under whatever names the compiler has given them.
#include <gmock/gmock.h>

#include <chrono>
#include <functional>
#include <map>

#include "process/scratch_folder.hpp"
#include "trace/code.hpp"

namespace {

struct Sample {
  std::function<void()> callback;
  std::size_t line;
};
using Samples = std::vector<Sample>;

void only_called() {}

void add_free_samples(Samples& samples, const std::map<int, int>& pairs = {}) {
  const std::string misleading = R"(")]{ [] {)" + std::string{'{', '\''} + "[] {";  // [] {
  for (const auto& [key, value] : pairs) samples[1'000].line = key + value + misleading.size();
  const auto outer = [&](int) {
    samples.push_back({[] {}, __LINE__});
    samples.push_back({[]() mutable {}, __LINE__});
  };
  outer(0);
  samples.push_back({[] { only_called(); }, __LINE__});
  samples.push_back({[] {}, __LINE__});
}

// It has the name of a member below.
void add(Samples& samples) {
  samples.push_back({[] {}, __LINE__});
}

template <class T>
class Sampler {
 public:
  explicit Sampler(Samples& samples) : samples_{samples}, unused_{} {
    samples_.push_back({[] {}, __LINE__});
  }
  template <class U>
  std::vector<U> add(U) const {
    samples_.push_back({[] {}, __LINE__});
    return {};
  }

 private:
  Samples& samples_;
  T unused_;
};

// As the build would leave it.
struct BuiltProgram {
  explicit BuiltProgram(const std::filesystem::path& source) {
    create_directory(folder.path() / "bin");
    create_directory(folder.path() / "sources");
    folder.write("sources/step.txt", source.parent_path().string() + "\n" + source.string());
    path = folder.write("bin/step", "");
  }
  trace::Code code_of(const Sample& sample) const {
    return trace::ProgramSource{path}.code_of(trace::origin_of(sample.callback.target_type()));
  }

  process::ScratchFolder folder;
  std::filesystem::path path;
};

TEST(CallbacksCode, IsFoundInFunctionsClassesTemplatesAndOtherLambdas) {
  Samples samples;
  add_free_samples(samples);
  add(samples);
  Sampler<int>{samples}.add(1.5);
  const BuiltProgram program{std::filesystem::absolute(__FILE__)};
  for (const Sample& sample : samples) {
    const trace::Code code = program.code_of(sample);
    EXPECT_EQ(code.first_line, sample.line) << code.why_missing;
  }
  const trace::Code with_callee = program.code_of(samples.at(2));
  ASSERT_EQ(with_callee.excerpts.size(), 2);
  EXPECT_EQ(with_callee.excerpts[1].file, "code_test.cpp");
  EXPECT_THAT(with_callee.excerpts[1].lines, testing::ElementsAre("void only_called() {}"));
}

TEST(CallbacksCode, IsWithheldWhenItMightNotBeWhatRan) {
  Samples samples;
  add_free_samples(samples);
  const BuiltProgram program{std::filesystem::absolute(__FILE__)};
  EXPECT_THAT(program.code_of({only_called, 0}).why_missing, testing::HasSubstr("not a lambda"));
  last_write_time(program.path, std::filesystem::last_write_time(__FILE__) - std::chrono::hours{1});
  EXPECT_THAT(program.code_of(samples[0]).why_missing, testing::HasSubstr("had changed"));
  remove_all(program.folder.path() / "sources");
  EXPECT_THAT(program.code_of(samples[0]).why_missing, testing::HasSubstr("where it was built"));
}

}  // namespace
