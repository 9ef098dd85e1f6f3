// Step 6's reactor beside the libraries that one would otherwise install.
#include <fmt/format.h>

#include <ctime>
#include <memory>
#include <sstream>

#include "harness/aggregators.hpp"
#include "net/descriptor_limit.hpp"
#include "peers/contender.hpp"
#include "testing/files.hpp"

namespace {

void leave_out(const char* what, const char* why) {
  fmt::print(stderr, "Left out: {}, since {}.\n", what, why);
}

std::vector<Contender> contenders() {
  std::vector<Contender> all{reactor_on_epoll(), reactor_on_poll(), asio()};
  if constexpr (HAS_libev)
    all.push_back(libev());
  else
    leave_out("libev", "it is not installed");
  if constexpr (HAS_libuv)
    all.push_back(libuv());
  else
    leave_out("libuv", "it is not installed");
  if constexpr (HAS_libevent)
    all.push_back(libevent());
  else
    leave_out("libevent", "it is not installed");
  return all;
}

void add_chains(const std::vector<Contender>& all, std::size_t pairs, std::size_t at_once) {
  for (const Contender& each : all) {
    const bool is_slow = each.name == "reactor_poll" && pairs / at_once >= 1000;
    bench::add(fmt::format("chain/{}/{}/{}", each.name, pairs, at_once), [=] {
      Chain chain{pairs, at_once, is_slow ? 200U : 20'000U};
      return bench::Sample{each.chain(chain)};
    });
  }
}

void add_rearm(const std::vector<Contender>& all, std::size_t at_once) {
  for (const Contender& each : all) {
    if (each.name == "reactor_poll") continue;  // It has no list in the kernel to change.
    bench::add(fmt::format("rearm/{}/1000/{}", each.name, at_once), [=] {
      Chain chain{1000, at_once, 10'000};
      return bench::Sample{each.rearm(chain)};
    });
  }
}

void add_counted(const std::string& name, int expected,
                 const std::function<bench::Seconds(int&)>& job) {
  bench::add(name, [=] {
    int calls = 0;
    const bench::Seconds time = job(calls);
    bench::require(calls == expected, fmt::format("it made {} calls", calls));
    return bench::Sample{time};
  });
}

void add_echoes(std::size_t pairs) {
  for (const auto& [name, job] :
       {std::pair{"reactor", &echo_on_runtime}, {"asio", &echo_on_asio}}) {
    bench::add(fmt::format("echo/{}/{}", name, pairs), [pairs, run = job] {
      bench::Echo echo{pairs};
      const std::clock_t before = std::clock();
      const bench::Seconds time = run(echo);
      const auto cpu = static_cast<double>(std::clock() - before);
      return bench::Sample{time, {{"cpu_ms", 1000 * cpu / CLOCKS_PER_SEC}}};
    });
  }
}

void add_timers(const std::vector<Contender>& all, const std::string& work, DelayOf delay_us,
                bool cancels) {
  constexpr int timer_count = 100'000;
  for (const Contender& each : all) {
    add_counted(work + "/" + each.name, cancels ? 0 : timer_count,
                [=](int& fired) { return each.timers(fired, timer_count, delay_us, cancels); });
  }
}

std::string url_of(const news::Listing& source) {
  return news::make_sources({source}, "space")[0].request.url.text();
}

// Of a whole process. strace slows each one down, so the run that counts them is never timed.
std::optional<double> count_system_calls(std::vector<std::string> words) {
  words.insert(words.begin(), {"env", "strace", "-f", "-c", "-U", "calls"});
  const process::Outcome outcome = process::run({words});
  if (outcome.status != 0) return std::nullopt;
  const std::size_t last_line = outcome.err.rfind('\n', outcome.err.rfind(" total"));
  return std::stod(outcome.err.substr(last_line));
}

// With no URLs, it only makes its ring.
bool has_ring() {
  return process::run({{"env", bench::built("fanout_ring"), "epoll", "/dev/null"}}).status == 0;
}

void add_fanout(const std::string& contender, const std::string& program, const std::string& poller,
                const bench::Listings& sources) {
  const auto calls = std::make_shared<std::optional<double>>();  // Counted in the first round.
  bench::add(fmt::format("fanout/{}/{}", contender, sources.size()), [=] {
    std::string urls;
    for (const news::Listing& source : sources) urls += url_of(source) + '\n';
    const process::ScratchFolder folder;
    const std::vector<std::string> words{bench::built(program), poller, folder.write("urls", urls)};
    const auto outcome = process::run({words});
    double seconds = 0;
    double peak_kib = 0;
    std::size_t feeds = 0;
    std::istringstream{outcome.out} >> seconds >> feeds >> peak_kib;
    bench::require(feeds == sources.size(), "some fetches failed");
    bench::Sample sample{bench::Seconds{seconds},
                         {{"cpu_ms", 1000 * outcome.cpu.count()}, {"peak_mib", peak_kib / 1024}}};
    if (!*calls) *calls = count_system_calls(words);
    if (*calls) sample.counters["system_calls"] = **calls;
    return sample;
  });
}

bench::Sample run_curl(const bench::Listings& sources) {
  process::Command curl{{"curl", "--disable", "--silent", "--noproxy", "*", "--parallel",
                         "--parallel-immediate", "--parallel-max", "300", "--write-out",
                         "%{stderr}%{response_code},"}};
  for (const news::Listing& source : sources) curl.words.push_back(url_of(source));
  const process::Outcome outcome = process::run(curl);
  bench::require(rig::count_of("200,", outcome.err) == sources.size(), "some fetches failed");
  return {outcome.wall, {{"cpu_ms", 1000 * outcome.cpu.count()}}};
}

void add_whole_processes(const bench::Listings& sources) {
  bench::add("process/reactor_poll/250", [=] {
    const process::Outcome outcome = bench::run_checked(step_program(6), sources).outcome;
    return bench::Sample{outcome.wall, {{"cpu_ms", 1000 * outcome.cpu.count()}}};
  });
  if (process::run({{"sh", "-c", "command -v curl"}}).status != 0) {
    return leave_out("curl", "it is not installed");
  }
  bench::add("process/curl/250", [=] { return run_curl(sources); });
}

}  // namespace

int main(int argc, char** argv) {
  const newsroom::Newsroom newsroom;
  const bool has_room = net::raise_descriptor_limit(18'100) >= 18'100;
  if (!has_room) leave_out("the largest sizes", "they need 18,100 descriptors");

  std::vector<Contender> all = contenders();
  for (const std::size_t pairs : {100, 1000, 9000}) {
    if (pairs > 1000 && !has_room) continue;
    for (const std::size_t at_once : {1, 100}) add_chains(all, pairs, at_once);
  }
  for (const std::size_t at_once : {1, 100}) add_rearm(all, at_once);
  for (const Contender& each : all) {
    add_counted("defer/" + each.name, deferred_calls, [=](int& calls) {
      const Chain idle{1, 0, 0};
      return each.defer(idle.fd(0), calls);
    });
  }
  for (const std::size_t pairs : {1, 100, 1000}) {
    if (pairs < 1000 || has_room) add_echoes(pairs);
  }
  all.push_back(stage_6b());
  add_timers(all, "timers_fire", bench::scattered, false);
  add_timers(
      all, "timers_tied", [](int timer) { return timer * 7 % 10 * 1000; }, false);
  add_timers(all, "timers_cancel", bench::far_off, true);

  if (!HAS_libcurl) leave_out("libcurl", "it is not installed");
  const bool is_ring_usable = has_ring();
  if (!is_ring_usable) leave_out("the ring", "liburing is missing or io_uring is refused");
  if (!count_system_calls({"true"})) leave_out("the system calls", "strace cannot run");
  for (const std::size_t count : {1000, 5000}) {
    if (count > 1000 && !has_room) continue;
    const bench::Listings sources = bench::alike(newsroom, count, 100, 2000);
    add_fanout("reactor", "fanout_reactor", "epoll", sources);
    add_fanout("reactor_poll", "fanout_reactor", "poll", sources);
    if (is_ring_usable) add_fanout("ring", "fanout_ring", "epoll", sources);
    if (HAS_libcurl) add_fanout("libcurl", "fanout_libcurl", "epoll", sources);
  }
  add_whole_processes(bench::alike(newsroom, 250, 100));

  return bench::run(
      argc, argv,
      {.name = "peers",
       .description = "Step 6's reactor and its peers. The ratio is to the quickest peer.",
       .columns = {{"cpu_ms", "CPU, ms", 1},
                   {"peak_mib", "peak, MiB", 1},
                   {"system_calls", "system calls"}},
       .baseline = {"libev", "libuv", "libevent", "asio", "libcurl", "curl"}});
}
