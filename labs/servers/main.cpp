// The aggregator as a web service: the command line, and the choice of model.
#include <fcntl.h>
#include <fmt/format.h>

#include <thread>

#include "history/whole_search.hpp"
#include "models/models.hpp"
#include "net/listener.hpp"
#include "terminal/text.hpp"

namespace {

struct Model {
  void (*serve)(const Service&);
  std::size_t usual_workers;
};

const std::size_t cores = std::max(2U, std::thread::hardware_concurrency());
const std::map<std::string, Model> models{
    {"iterative", {serve_iterative, 1}},
    {"fork", {serve_fork, 256}},
    {"prefork", {serve_prefork, 8}},
    {"threads", {serve_threads, 256}},
    {"reactor", {serve_reactor, 1}},
    {"offload", {serve_offload, cores}},
    {"reactor-processes", {serve_reactor_processes, cores}},
    {"reactor-threads", {serve_reactor_threads, cores}},
};

void add_options(app::CommandLine& command_line, Service& service, net::Server& where) {
  command_line.option(
      "--workers", "N", "Processes or threads; for fork and threads, their ceiling",
      [&](const std::string& text) { service.workers = app::parse_count(text, 1, 2000); });
  command_line.option("--port", "N", "By default, any free one", [&](const std::string& text) {
    where.port = app::parse_count(text, 0, 65535);
  });
  command_line.option("--bind", "ADDRESS", "By default, 127.0.0.1",
                      [&](const std::string& text) { where.host = text; });
  command_line.option(
      "--client-timeout", "SECONDS", "For a request, or for taking a reply (5)",
      [&](const std::string& text) { service.client_timeout = app::parse_duration(text); });
  command_line.option(
      "--keep", "N", "Idle connections to the agencies, for each loop (256)",
      [&](const std::string& text) { service.max_kept = app::parse_count(text, 0, 100'000); });
  for (const auto add : {app::add_source_options, app::add_scenario, app::add_history_options,
                         app::add_connection_limit}) {
    add(command_line, service.options);
  }
}

}  // namespace

int main(int argc, char** argv) {
  Service service{.options = {}, .client_timeout = std::chrono::seconds{5}, .max_kept = 256};
  net::Server where{"127.0.0.1", 0};
  std::string model;
  std::vector<std::string> names;
  names.reserve(models.size());
  for (const auto& entry : models) names.push_back(entry.first);
  app::CommandLine command_line{"lab_server", "Serves the aggregator over HTTP."};
  command_line.choice("--model", names, model, "How clients are served");
  command_line.require("--model");
  add_options(command_line, service, where);
  command_line.parse(argc, argv);
  if (service.workers == 0) service.workers = models.at(model).usual_workers;

  std::optional<newsroom::Newsroom> newsroom;
  std::optional<net::Listener> listener;
  try {
    const std::size_t limit = app::prepare_sources(service.options, newsroom);
    service.max_kept = std::min(service.max_kept, limit / 4);
    service.listener = listener.emplace(where).fd();
    history::prepare(service.options.history);
  } catch (const std::exception& error) {
    command_line.refuse(error.what());
  }
  ::fcntl(service.listener, F_SETFL, O_NONBLOCK);
  service.stop = stop_on_signals();
  fmt::print("listening on http://{}\n",
             where.host.find(':') == std::string::npos
                 ? fmt::format("{}:{}", where.host, listener->port())
                 : fmt::format("[{}]:{}", where.host, listener->port()));
  std::fflush(stdout);
  try {
    models.at(model).serve(service);
  } catch (const std::exception& error) {
    fmt::print(stderr, "lab_server: {}\n", terminal::printable(error.what()));
    return 1;
  }
}
