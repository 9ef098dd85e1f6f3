// Runs an exercise's checks up to the first failure, and reports in plain words.
#include "exercise/check.hpp"

#include <cctype>
#include <ctime>
#include <iostream>
#include <optional>

#include "app/watchdog.hpp"
#include "exercise/not_written_yet.hpp"

// NOLINTBEGIN(bugprone-reserved-identifier): the names are AddressSanitizer's.
extern "C" void __sanitizer_set_death_callback(void (*callback)());
extern "C" const char* __asan_default_options() {
  return "detect_stack_use_after_return=1:hard_rss_limit_mb=2000:print_legend=0:handle_abort=1";
}
// NOLINTEND(bugprone-reserved-identifier)

namespace {

constexpr std::chrono::seconds patience{3};

// "FollowsARedirect" becomes "follows a redirect".
std::string in_words(const std::string& name) {
  std::string words;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0 && !words.empty()) words += ' ';
    words += static_cast<char>(std::tolower(letter));
  }
  return words;
}

void report_failure(const std::string& explanation) {
  const testing::TestInfo* check = testing::UnitTest::GetInstance()->current_test_info();
  const std::string name = check != nullptr ? in_words(check->name()) : "cleans up after itself";
  std::cout << "  FAILED  " << name << "\n\n" << explanation << '\n' << std::flush;
}

void explain_silence(std::clock_t cpu_at_start) {
  const bool spins = std::clock() - cpu_at_start > CLOCKS_PER_SEC / 4;
  report_failure(spins ? "It was stopped after 3 s of spinning, and should have ended at once.\n"
                         "Some loop never ends: what is it waiting for, and can that happen?"
                       : "It was stopped after 3 s asleep, and should have ended at once.\n"
                         "It is blocked: what is it waiting for, and can that happen?");
}

void explain_sanitizer() {
  report_failure(
      "A sanitizer stopped it, with the report above. Look there for the first line that names\n"
      "mine.cpp. Often a lambda has outlived something that it captured by reference.");
}

class Reporter : public testing::EmptyTestEventListener {
  void OnTestStart(const testing::TestInfo&) override {
    watchdog_.emplace(patience, [cpu = std::clock()] { explain_silence(cpu); });
  }

  void OnTestEnd(const testing::TestInfo& check) override {
    watchdog_.reset();
    if (check.result()->Passed()) {
      std::cout << "  ok      " << in_words(check.name()) << '\n' << std::flush;
      return;
    }
    const std::string message = check.result()->GetTestPartResult(0).message();
    if (message.find(not_written_message) != std::string::npos) {
      report_failure(not_written_message);
    } else if (message.starts_with("C++ exception")) {
      const std::size_t quote = message.find('"');
      report_failure("It threw " + message.substr(quote, message.rfind('"') + 1 - quote) +
                     ", and no exception was expected.");
    } else {
      report_failure(message.substr(message.find('\n') + 1));  // After GoogleTest's "Failed".
    }
    std::_Exit(1);  // One thing to mend at a time.
  }

  std::optional<app::Watchdog> watchdog_;
};

}  // namespace

void expect(bool holds, const std::string& otherwise) {
  if (!holds) ADD_FAILURE() << otherwise;
}

void expect_same(const std::string& what, const std::string& found, const std::string& expected) {
  expect(found == expected, what + ":\n  expected  " + testing::PrintToString(expected) +
                                "\n  but got   " + testing::PrintToString(found.substr(0, 200)));
}

std::string titles_of(const news::Articles& articles) {
  std::string titles;
  for (const news::Article& article : articles)
    titles += (titles.empty() ? "" : ", ") + article.title;
  return titles;
}

std::string feed_reply(const std::string& title) {
  return rig::ok(rig::rss({title}));
}

rig::Server::Script answers_after(int milliseconds, const std::string& title) {
  return [=](rig::Peer& peer) {
    peer.read_request();
    std::this_thread::sleep_for(std::chrono::milliseconds{milliseconds});
    peer.send(feed_reply(title));
  };
}

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  __sanitizer_set_death_callback(explain_sanitizer);
  testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
  delete listeners.Release(listeners.default_result_printer());
  listeners.Append(new Reporter);
  return RUN_ALL_TESTS();
}
