// The parent is the watchdog, so nothing that an answer does can switch that off. It uses neither
// poll() nor a clock, since checks put their own in the place of those.
#include "exercise/trial.hpp"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "exercise/debugger_stop.hpp"
#include "exercise/leaks.hpp"
#include "exercise/not_written_yet.hpp"
#include "exercise/sanitizer_report.hpp"
#include "exercise/story.hpp"
#include "net/pipe.hpp"
#include "process/handle.hpp"
#include "scope/at_exit.hpp"

namespace check {
namespace {

using namespace std::chrono_literals;

constexpr auto tick = 50ms;

// Memory that a child shares with its parent, which can read it however the child has ended.
struct SharedMemory {
  std::atomic<long> ticks_left = 4s / tick;
  std::atomic<bool> has_passed = false;  // A child that has called exit(0) has not.
  std::atomic<bool> is_out_of_memory = false;
  rusage usage_before_report{};
  std::array<char, 100'000> ending{};
};

// These are for a child.
SharedMemory* shared = nullptr;
int story_fd = STDOUT_FILENO;
int trials_deep = 0;
bool is_debugging = false;

void run_body(const std::function<void()>& body) {
  try {
    body();
  } catch (const std::exception& error) {
    const std::string what = error.what();
    fail(what == not_written_message ? what
                                     : "It threw \"" + what + "\", and no exception was expected.");
  } catch (...) {
    fail("It threw something, and no exception was expected.");
  }
}

[[noreturn]] void be_the_child(const std::function<void()>& body, SharedMemory& memory,
                               net::Pipe& pipe) {
  shared = &memory;
  ++trials_deep;
  pipe.reader.close();
  story_fd = pipe.writer.get();
  ::dup2(story_fd, STDOUT_FILENO);
  ::dup2(story_fd, STDERR_FILENO);
  allow(4s);
  look_for_leaks_at_exit();
  run_body(body);
  allow(15s);
  shared->has_passed = true;
  std::exit(0);  // This is where leaks are looked for.
}

struct ChildsExit {
  int status = 0;
  rusage usage{};
  bool was_stopped = false;
};

// Reads the child's output until it ends, and ends it when its time is up.
ChildsExit watch_over(process::Handle child, SharedMemory& memory, int output, Story& story) {
  static std::atomic<long> ticks = 0;
  struct sigaction counting {};  // With no SA_RESTART, each tick interrupts a wait.
  counting.sa_handler = [](int) { ++ticks; };
  struct sigaction old_action {};
  ::sigaction(SIGALRM, &counting, &old_action);
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  ::pthread_sigmask(SIG_UNBLOCK, &alarm, nullptr);
  const timeval interval{0, std::chrono::microseconds{tick}.count()};
  const itimerval ticking{interval, interval};
  itimerval old_timer{};
  ::setitimer(ITIMER_REAL, &ticking, &old_timer);

  ChildsExit end;
  std::array<char, 65536> buffer;
  const auto read_some = [&] {
    const ssize_t count = ::read(output, buffer.data(), buffer.size());
    if (count > 0) story.add({buffer.data(), static_cast<std::size_t>(count)});
    return count;
  };
  while (!(read_some() == 0 ? child.wait_for_end() : child.has_ended())) {
    memory.ticks_left -= ticks.exchange(0);
    if (memory.ticks_left > 0) continue;
    // AddressSanitizer takes the first for a crash, and so says where the child was.
    child.signal(end.was_stopped ? SIGKILL : SIGABRT);
    end.was_stopped = true;
    memory.ticks_left = 3s / tick;
  }
  end.status = child.reap(&end.usage);
  ::setitimer(ITIMER_REAL, &old_timer, nullptr);
  ::sigaction(SIGALRM, &old_action, nullptr);
  // What is left fits in a pipe, but a process that the answer has started may still be writing.
  ::fcntl(output, F_SETFL, O_NONBLOCK);
  for (int i = 0; i < 16 && read_some() > 0; ++i) continue;
  story.add("\n");
  return end;
}

std::string explain_stop(const rusage& usage) {
  const auto in_ms = [](const timeval& time) { return time.tv_sec * 1000 + time.tv_usec / 1000; };
  if (in_ms(usage.ru_utime) + in_ms(usage.ru_stime) > 250) {
    return "It was stopped after seconds of spinning, and should have ended at once.\n"
           "Some loop never ends: what is it waiting for, and can that happen?";
  }
  return "It was stopped after seconds asleep, and should have ended at once.\n"
         "It is blocked: what is it waiting for, and can that happen?";
}

std::string explain(const ChildsExit& end, const SharedMemory& memory,
                    const SanitizerReport& report) {
  const std::string place = report.place.empty() ? "" : "\nIt was at " + report.place + '.';
  if (memory.ending[0] != '\0') return memory.ending.data() + place;
  if (memory.is_out_of_memory) return out_of_memory_advice + place;
  if (end.was_stopped) {
    return explain_stop(report.advice.empty() ? end.usage : memory.usage_before_report) + place;
  }
  if (!report.advice.empty()) return report.summary + '\n' + report.advice;
  if (WIFEXITED(end.status)) return "It ended the whole process, in the middle of the check.";
  if (WTERMSIG(end.status) == SIGPIPE) {
    return "SIGPIPE killed it: it sent to a socket whose other end had gone. With MSG_NOSIGNAL,\n"
           "send() returns an error instead.";
  }
  return "Signal " + std::to_string(WTERMSIG(end.status)) + " killed it.";
}

void set_ending(const std::string& explanation) {
  if (shared == nullptr) {
    std::fprintf(stderr, "\n%s\n\n", explanation.c_str());
    std::abort();  // A debugger stops here.
  }
  explanation.copy(shared->ending.data(), shared->ending.size() - 1);
}

}  // namespace

Verdict run_trial(const std::function<void()>& body) {
  if (is_debugging) {
    run_body(body);
    return {.passed = true};
  }
  void* const pages =
      ::mmap(nullptr, sizeof(SharedMemory), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  if (pages == MAP_FAILED) throw std::system_error{errno, std::generic_category(), "mmap"};
  const AtExit unmap{[pages] { ::munmap(pages, sizeof(SharedMemory)); }};
  SharedMemory& memory = *new (pages) SharedMemory;
  net::Pipe pipe;
  std::fflush(nullptr);
  std::signal(SIGCHLD, SIG_DFL);  // If an answer's global has ignored it, wait4() finds no child.
  const pid_t child = ::fork();
  if (child < 0) throw std::system_error{errno, std::generic_category(), "fork"};
  if (child == 0) be_the_child(body, memory, pipe);
  pipe.writer.close();

  Story story;
  const ChildsExit end = watch_over(process::Handle{child}, memory, pipe.reader.get(), story);
  Verdict verdict{end.status == 0 && memory.has_passed, end.was_stopped || memory.is_out_of_memory,
                  story.told()};
  if (verdict.passed) return verdict;
  verdict.account = story.last_lines();
  if (!verdict.account.empty()) verdict.account += '\n';
  const char* const answer = std::getenv("UNBLOCK_ANSWER");
  verdict.account +=
      explain(end, memory, read_sanitizer_report(story.report(), answer ? answer : "/spoilers/"));
  return verdict;
}

void run_trials_in_this_process() {
  is_debugging = true;
}

void allow(std::chrono::seconds time) {
  if (shared == nullptr) return;
  shared->ticks_left = time / tick;
  ::alarm((time + 60s).count());  // In case the parent has been killed.
}

void allow_cpu(std::chrono::seconds time) {
  if (shared == nullptr) return;
  allow(10 * time);
  std::signal(SIGPROF, [](int) { shared->ticks_left = 0; });
  itimerval limit{};
  limit.it_value.tv_sec = time.count();
  ::setitimer(ITIMER_PROF, &limit, nullptr);
}

void tell(const std::string& line) {
  if (is_debugging) note_a_line_of_the_story(line);
  const std::string text = (is_debugging ? "    " : std::string{Story::told_mark}) + line + '\n';
  [[maybe_unused]] const ssize_t count = ::write(story_fd, text.data(), text.size());
}

void fail(const std::string& explanation) {
  set_ending(explanation);
  std::_Exit(1);
}

void fail_and_say_where(const std::string& explanation) {
  // Finding the line is slow, and a check may try hundreds of trials of its own.
  if (trials_deep > 1) fail(explanation);
  set_ending(explanation);
  std::abort();
}

void pass() {
  if (shared != nullptr) shared->has_passed = true;
  std::_Exit(0);
}

}  // namespace check

// NOLINTBEGIN(bugprone-reserved-identifier): the names are the sanitizers'.
// The course's libraries are not instrumented, and a container that is shared with them would look
// as if it had overflowed. After each throw, the sanitizer goes through all its room for frames
// that have returned, so it is given less.
extern "C" const char* __asan_default_options() {
  return "detect_stack_use_after_return=1:detect_container_overflow=0:quarantine_size_mb=64:"
         "max_uar_stack_size_log=17:max_allocation_size_mb=500:handle_abort=1:handle_sigill=1:"
         "allow_addr2line=1:"
         "stack_trace_format='    at %s:%l'";
}
extern "C" const char* __ubsan_default_options() {
  return "print_stacktrace=1:stack_trace_format='    at %s:%l'";
}
extern "C" void __asan_on_error() {
  if (check::shared != nullptr) ::getrusage(RUSAGE_SELF, &check::shared->usage_before_report);
  check::allow(std::chrono::seconds{20});  // The report takes a while.
}
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*,
                                                                  std::size_t),
                                                         void (*)(const volatile void*));
// NOLINTEND(bugprone-reserved-identifier)

// The sanitizer's own limit needs a thread, which a fork leaves behind. This looks at the process's
// size after each megabyte that is allocated, from before the answer's globals are made.
[[gnu::constructor(101)]] static void limit_memory() {
  const auto on_allocation = [](const volatile void*, std::size_t size) {
    static std::atomic<std::size_t> unchecked = 0;
    if (unchecked.fetch_add(size + 64) + size < 1'000'000) return;
    unchecked = 0;
    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
#ifndef __APPLE__
    usage.ru_maxrss *= 1024;
#endif
    if (usage.ru_maxrss + size < 600'000'000) return;
    if (check::shared != nullptr) check::shared->is_out_of_memory = true;
    std::abort();
  };
  __sanitizer_install_malloc_and_free_hooks(on_allocation, [](const volatile void*) {});
}
