// The eight models under wrk, beside nginx; what kept connections save; and idle clients' memory.
#include <fmt/format.h>

#include <csignal>
#include <deque>

#include "harness/aggregators.hpp"
#include "net/descriptor_limit.hpp"
#include "servers/rig/nginx.hpp"
#include "servers/rig/running_server.hpp"

namespace {

using Words = std::vector<std::string>;

double latency_ms(const std::string& report, const std::string& percentile) {
  const auto [latency, rest] = bench::figure_after(" " + percentile + "% ", report);
  return latency * (rest.starts_with("us") ? 0.001 : rest.starts_with("ms") ? 1 : 1000);
}

// One second of load. The time is for 1,000 requests.
bench::Sample load(std::uint16_t port, const std::string& target, Words words) {
  words.insert(words.begin(), {"wrk", "--threads=1", "--duration=1s", "--timeout=10s", "--latency",
                               fmt::format("http://127.0.0.1:{}{}", port, target)});
  const std::string report = process::run({words}).out;
  for (const char* trouble : {"Non-2xx", "Socket errors"}) {
    bench::require(report.find(trouble) == std::string::npos, "some requests failed");
  }
  const double rate = bench::figure_after("Requests/sec:", report).value;
  return {bench::Seconds{1000 / rate},
          {{"per_second", rate},
           {"p50_ms", latency_ms(report, "50")},
           {"p99_ms", latency_ms(report, "99")}}};
}

Words workers_for(const std::string& model, std::size_t clients) {
  if (model != "fork" && model != "prefork" && model != "threads") return {};
  return {fmt::format("--workers={}", clients)};
}

void require_all_answer(const RunningServer& server) {
  const HttpReply reply = server.get("/news?topic=check");
  bench::require(reply.status == 200 && reply.body.find("\"error\"") == std::string::npos,
                 "an agency failed");
}

void add_pings() {
  for (const std::string model : model_names) {
    bench::add("ping/" + model, [=] {
      return load(RunningServer{model, workers_for(model, 40)}.port(), "/ping",
                  {"--connections=32"});
    });
  }
  bench::add("ping/nginx", [] {
    const Nginx nginx{R"(server { listen 127.0.0.1:@PORT@; server_tokens off; charset utf-8;
        add_header Cache-Control no-store; add_header X-Padding 12345;
        keepalive_requests 100000000; location /ping { return 200 "pong\n"; } })"};
    const auto size = [](const HttpReply& reply) { return reply.head.size() + reply.body.size(); };
    bench::require(
        size(Client{nginx.port()}.get("/ping")) == size(RunningServer{"reactor"}.get("/ping")),
        "the replies differ in size");
    return load(nginx.port(), "/ping", {"--connections=32"});
  });
}

// Each request has a connection of its own, or the first client would keep `iterative` to itself.
void add_searches() {
  for (const std::string model : model_names) {
    bench::add("news/" + model, [=] {
      Words options = workers_for(model, 40);
      options.emplace_back("--slow=0.1");
      const RunningServer server{model, options};
      require_all_answer(server);
      return load(server.port(), "/news?topic=space",
                  {"--connections=16", "--header=Connection: close"});
    });
  }
}

// Eight agencies with no delay, behind nginx, which speaks https for them.
bench::Sample search_through_nginx(const newsroom::Newsroom& newsroom, bool is_https, int keep) {
  const process::ScratchFolder folder;
  const std::string key = folder.path() / "key.pem";
  const std::string certificate = folder.path() / "certificate.pem";
  process::run({{"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                 "-nodes", "-subj", "/O=bench", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout",
                 key, "-out", certificate}});
  ::setenv("SSL_CERT_FILE", certificate.c_str(), 1);
  const Nginx nginx{fmt::format(
      R"(upstream newsroom {{ server 127.0.0.1:{}; keepalive 8; }}
         server {{ listen 127.0.0.1:@PORT@ {}; ssl_certificate "{}"; ssl_certificate_key "{}";
           location / {{ proxy_pass http://newsroom; proxy_http_version 1.1; proxy_set_header Connection ""; }} }})",
      newsroom.port(), is_https ? "ssl" : "", certificate, key)};
  Words options{fmt::format("--keep={}", keep)};
  for (int i = 0; i < 8; ++i) {
    options.push_back(fmt::format("--source=http{}://127.0.0.1:{}/{}?q=%s", is_https ? "s" : "",
                                  nginx.port(), i));
  }
  const RunningServer server{"reactor", options};
  require_all_answer(server);
  bench::Sample sample = load(server.port(), "/news?topic=space", {"--connections=1"});
  require_all_answer(server);
  return sample;
}

// The time is that of connecting them, with a /ping each.
void add_idle(const newsroom::Newsroom& newsroom, const std::string& model, std::size_t count) {
  bench::add(fmt::format("idle/{}/{}", model, count), [=, url = newsroom.agency(0, {}).url] {
    Words options = workers_for(model, count);
    options.insert(options.end(), {"--client-timeout=600", "--source", url});
    RunningServer server{model, options};
    std::deque<Client> clients;
    const bench::Seconds time = bench::time_of([&] {
      while (clients.size() < count) {
        bench::require(clients.emplace_back(server.port()).get("/ping").status == 200,
                       "a ping failed");
      }
    });
    const double memory = server.memory_mib();
    for (Client& client : clients) client.reset();  // So that no port is left in TIME_WAIT.
    server.stop(SIGTERM);
    return bench::Sample{time, {{"memory_mib", memory}}};
  });
}

}  // namespace

int main(int argc, char** argv) {
  const newsroom::Newsroom newsroom;
  const std::size_t descriptors = net::raise_descriptor_limit(0);
  add_pings();
  add_searches();
  for (const bool is_https : {false, true}) {
    for (const int keep : {0, 8}) {
      bench::add(fmt::format("{}/{}", is_https ? "https" : "http", keep > 0 ? "kept" : "fresh"),
                 [&, is_https, keep] { return search_through_nginx(newsroom, is_https, keep); });
    }
  }
  for (const std::size_t count : {10, 1000, 10'000}) {
    for (const std::string model : model_names) {
      const bool can_hold =
          workers_for(model, count).empty() ? model != "iterative" : count <= 1000;
      if (can_hold && count + 100 < descriptors) add_idle(newsroom, model, count);
    }
  }
  return bench::run(argc, argv,
                    {.name = "servers",
                     .description = "Under wrk, the time is for 1,000 requests.",
                     .columns = {{"per_second", "a second"},
                                 {"p50_ms", "median, ms", 2},
                                 {"p99_ms", "99%, ms", 2},
                                 {"memory_mib", "MiB", 1}},
                     .baseline = {"nginx", "kept"},
                     .rounds = 5});
}
