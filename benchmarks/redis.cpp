// tiny_redis beside redis-server, under redis-benchmark: the server's CPU for each request.
#include <fmt/format.h>

#include <csignal>

#include "harness/aggregators.hpp"
#include "net/listener.hpp"

static bench::Sample measure(bool is_ours, int pipeline, int each) {
  const std::string port = std::to_string(net::Listener{{"127.0.0.1", 0}}.port());
  const std::vector<std::string> ours{bench::built("tiny_redis"), port};
  const std::vector<std::string> theirs{"redis-server", "--port", port, "--bind",
                                        "127.0.0.1",    "--save", ""};
  process::Child server{{is_ours ? ours : theirs, {}, std::chrono::minutes{2}}};
  const std::string ready = is_ours ? "listening" : "Ready to accept";
  while (server.read_line().value().find(ready) == std::string::npos) continue;

  const process::Outcome load =
      process::run({{"redis-benchmark", "-h", "127.0.0.1", "-p", port, "-t", "set,get,rpush", "-r",
                     "10000", "-n", std::to_string(each), "-P", std::to_string(pipeline), "-q"},
                    {},
                    std::chrono::minutes{1}});
  const std::string length =
      process::run({{"redis-cli", "-h", "127.0.0.1", "-p", port, "RPUSH", "mylist", "x"}}).out;
  bench::require(load.status == 0 && std::stoi(length) > each, "some requests failed: " + load.err);
  server.signal(SIGTERM);
  const bench::Seconds cpu = server.finish().cpu;
  return {cpu, {{"each_ns", 1e9 * cpu.count() / (3 * each)}}};
}

int main(int argc, char** argv) {
  for (const int pipeline : {1, 16}) {
    for (const bool is_ours : {true, false}) {
      bench::add(fmt::format("pipeline/{}/{}", is_ours ? "tiny_redis" : "redis-server", pipeline),
                 [=] { return measure(is_ours, pipeline, pipeline == 1 ? 20'000 : 160'000); });
    }
  }
  return bench::run(
      argc, argv,
      {.name = "redis",
       .description = "SET, GET and RPUSH from 50 clients. The time is the server's CPU.",
       .columns = {{"each_ns", "each, ns"}},
       .baseline = {"redis-server"}});
}
