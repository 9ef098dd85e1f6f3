// ./workshop bench --mine, which runs this as: bench_yours LOOP RUNTIME BOTH [OPTION...]
// Those are the learner's workers, or dashes. As `bench_yours --work NAME JOB`, it is the others'.
#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "harness/aggregators.hpp"
#include "terminal/text.hpp"
#include "yours/worker.hpp"

namespace {

using bench::Seconds;

constexpr Seconds time_limit{4};
constexpr Seconds too_long_to_repeat{0.5};

struct Job {
  std::string name;
  double slow_ratio;  // To ours. A plain design, on the standard containers, stays well under it.
  std::string advice;
};

const std::vector<Job> loop_jobs{
    {"timers_cancel", 20,
     "Look at after() and cancel(), from loop.3 and loop.4. Does either search or shift all the\n"
     "timers? Keep them in a map or a heap, with a way from an id straight to its place."},
    {"timers_fire", 10,
     "Look at how a timer is set, and how the next one that is due is found and removed, from\n"
     "loop.3. Keep them in order of deadline, in a map or a heap."},
    {"idle_sockets", 4,
     "Look at the work of one turn, from loop.2. It has to visit each watch, but should not "
     "search\n"
     "the others for each, nor copy their callbacks."},
    {"echo", 3,
     "Look at what happens after poll, from loop.2. Serve every ready socket before you poll\n"
     "again, and find each one's callback without a search."}};

const std::vector<Job> runtime_jobs{
    {"awaits", 8,
     "Look at Task, from runtime.1. Awaiting a task that ends at once should cost its frame, and\n"
     "no other allocation, exception or turn of the loop."},
    {"waiters", 8,
     "Look at Condition, from runtime.2. Does leaving the line search it, or shift the rest? In a\n"
     "list, each waiter can keep an iterator to its own place."},
    {"task_echo", 3,
     "Look at AsyncSocket, from runtime.3. Does each read clear a large buffer, or make system\n"
     "calls besides recv?"},
    {"children", 8,
     "Look at Scope, from runtime.4. When one child starts or ends, does it search or sweep them\n"
     "all? Give each a key or an iterator by which to remove it."},
    {"stoppable", 8,
     "Look at how a wait listens for a stop request, from runtime.5. Does a wait that ends search\n"
     "the token's callbacks for its own? Keep an iterator into a list."},
    {"queue", 8,
     "Look at Queue, from runtime.6. Does one item wake every waiter? All but one of them only go\n"
     "back to sleep, so wake one."}};

// One contender at one job.
struct Entry {
  Seconds sample() {
    if (failure) throw std::runtime_error{*failure};
    if (best && *best > too_long_to_repeat) return *best;
    // A print that was left in an answer must not fill the memory.
    const process::Outcome outcome =
        process::run({.words = command, .time_limit = time_limit, .output_limit = 100 << 20});
    if (outcome.hit_time_limit) {
      best = time_limit;
      failure = fmt::format("stopped after {:.0f} s", outcome.wall.count());
    } else if (outcome.status != 0) {
      const std::string why = outcome.err.substr(0, outcome.err.find('\n')).substr(0, 200);
      failure = fmt::format("status {}. {}", outcome.status, terminal::printable(why));
    }
    if (failure) throw std::runtime_error{*failure};
    const Seconds time{bench::figure_after("\nseconds: ", outcome.out).value};
    best = std::min(time, best.value_or(time));
    return time;
  }

  std::vector<std::string> command;
  std::optional<Seconds> best = {};
  std::optional<std::string> failure = {};
};

std::map<std::string, Entry> entries;

void enter(const Job& job, const std::string& contender, std::vector<std::string> command) {
  if (command.front() == "-") return;
  command.push_back(job.name);
  const std::string name = job.name + '/' + contender;
  Entry& entry = entries[name] = {command};
  bench::add(name, [&entry] { return bench::Sample{entry.sample()}; });
}

// By the best times, since noise only ever adds. Zero if either has not run.
double ratio_to_ours(const Job& job, const std::string& contender) {
  const std::optional<Seconds> theirs = entries[job.name + '/' + contender].best;
  const std::optional<Seconds> ours = entries[job.name + "/ours"].best;
  return theirs && ours ? *theirs / *ours : 0;
}

std::string advice_on(std::span<const Job> jobs) {
  std::string text;
  for (const Job& job : jobs) {
    if (ratio_to_ours(job, "yours") > job.slow_ratio) {
      text += fmt::format("\nYours is slow at {}.\n{}\n", job.name, job.advice);
    }
  }
  return text;
}

std::string advice() {
  std::string text = advice_on(loop_jobs) + advice_on(runtime_jobs);
  for (const Job& job : runtime_jobs) {
    if (!text.empty() || ratio_to_ours(job, "yours_on_your_loop") <= 4 * job.slow_ratio) continue;
    text = fmt::format(
        "\nYour runtime is slow at {} only on your loop. Look at how that runs a timer of no\n"
        "delay, or a tick: it should not sleep first, nor visit all the other timers.\n",
        job.name);
  }
  return text;
}

Seconds job_of_another(const std::string& contender, const std::string& job) {
  if (job == "task_echo") {
    bench::Echo echo{100};
    return echo_on_asio(echo);
  }
  if constexpr (HAS_libuv) {
    if (contender == "libuv") return bench::loop_job(job, libuv());
  }
  return bench::loop_job(job, contender == "asio" ? asio() : reactor_on_poll());
}

void enter_all(const std::string& loop, const std::string& runtime, const std::string& both) {
  const std::string self = bench::built("bench_yours");
  for (const Job& job : loop == "-" ? std::span<const Job>{} : loop_jobs) {
    enter(job, "yours", {loop});
    enter(job, "ours", {self, "--work", "ours"});
    if (HAS_libuv) enter(job, "libuv", {self, "--work", "libuv"});
    enter(job, "asio", {self, "--work", "asio"});
  }
  for (const Job& job : runtime == "-" ? std::span<const Job>{} : runtime_jobs) {
    enter(job, "yours", {runtime});
    enter(job, "yours_on_your_loop", {both});
    enter(job, "ours", {bench::built("bench_our_runtime")});
    if (job.name == "task_echo") enter(job, "asio", {self, "--work", "asio"});
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 4) {
    fmt::print(stderr, "Run it as ./workshop bench --mine\n");
    return 2;
  }
  const std::vector<std::string> words{argv + 1, argv + 4};
  if (words[0] == "--work") return bench::work([&] { return job_of_another(words[1], words[2]); });

  enter_all(words[0], words[1], words[2]);
  argv[3] = argv[0];
  const int status = bench::run(
      argc - 3, argv + 3,
      {.name = "--mine",
       .description =
           "Your work beside ours. The ratio is to ours, which is on poll, as yours is.\n"
           "libuv and Asio use epoll or kqueue, so idle sockets cost them nothing.",
       .baseline = {"ours"},
       .rounds = 5});
  const std::string slow = advice();
  fmt::print("{}", slow.empty() && status == 0 ? "\nNothing that was measured is slow.\n" : slow);
  if (words[0] == "-") fmt::print("\nYour loop joins once ./workshop check loop.8 passes.\n");
  if (words[1] == "-") fmt::print("\nYour runtime joins once ./workshop check runtime.6 passes.\n");
  if (!HAS_libuv) fmt::print("\nlibuv joins if it is installed.\n");
  return status;
}
