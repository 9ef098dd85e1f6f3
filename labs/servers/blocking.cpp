// Each wait is a poll() on one socket: a plain recv() has no deadline, and would not hear a stop.
#include "blocking.hpp"

#include <poll.h>

#include <array>
#include <thread>

#include "coroutines/run_task.hpp"
#include "fibonacci.hpp"
#include "poll_poller.hpp"
#include "routes.hpp"

namespace {

// False at the deadline, or when `stop` is readable and `fd` is not.
bool wait_for(int fd, short events, std::optional<Clock::time_point> deadline, int stop = -1) {
  std::array<pollfd, 2> entries{{{fd, events, 0}, {stop, POLLIN, 0}}};
  while (!deadline || Clock::now() < *deadline) {
    const int timeout = poll_timeout(false, deadline, Clock::now());
    if (::poll(entries.data(), entries.size(), timeout) > 0) return entries[0].revents != 0;
  }
  return false;
}

std::optional<Request> read_request(const Service& service, int client, std::string& input) {
  const Clock::time_point deadline = Clock::now() + service.client_timeout;
  while (true) {
    if (std::optional<Request> request = take_request(input)) return request;
    if (!wait_for(client, POLLIN, deadline, service.stop) || !receive_into(input, client))
      return {};
  }
}

bool send_reply(const Service& service, int client, std::string& output) {
  const Clock::time_point deadline = Clock::now() + service.client_timeout;
  while (send_from(output, client) && !output.empty() && wait_for(client, POLLOUT, deadline))
    continue;
  return output.empty();
}

// Closing with bytes unread would send a reset, which may destroy the reply before it is read.
void drain(const Service& service, int client) {
  const Clock::time_point deadline = Clock::now() + service.client_timeout;
  ::shutdown(client, SHUT_WR);
  std::string unwanted;
  while (wait_for(client, POLLIN, deadline, service.stop) && receive_into(unwanted, client)) {
    unwanted.clear();
  }
}

// The agencies are still asked at the same time, on a reactor that lasts for just this search.
Reply search(const Service& service, int client, const Search& wanted, Output& output) {
  Reactor reactor{std::make_unique<PollPoller>()};
  Agencies agencies{reactor, service.options, 0};
  // To block on a slow client here would make the agencies seem late.
  const Callback attend = [&] {
    if (has_left(client) || !send_from(output.bytes, client)) return reactor.stop();
    if (!output.bytes.empty()) return reactor.watch(client, Interest::write, attend);
    if (is_readable(client)) return reactor.unwatch(client);  // Its next request has to wait.
    reactor.watch(client, Interest::read, attend);
  };
  reactor.watch(client, Interest::read, attend);
  const SendLine send = [&](const std::string& line) {
    output.add_line(line);
    reactor.next_tick(attend);
  };
  Answer answer = run_task(
      reactor, agencies.search(wanted.topic, wanted.is_preview, wanted.is_live ? send : nullptr));
  if (!wanted.is_preview) service.record(wanted.topic, answer);
  return found(std::move(answer.json));
}

Reply answer(const Service& service, int client, const Request& request, Output& output) try {
  const auto wanted = route(request);
  if (const auto* work = std::get_if<Search>(&wanted))
    return search(service, client, *work, output);
  if (const auto* work = std::get_if<Compute>(&wanted)) {
    return computed(fibonacci(work->n, [&] { return !has_left(client); }));
  }
  return std::get<Reply>(wanted);
} catch (const std::exception& error) {
  return unavailable(error);
}

}  // namespace

net::Descriptor wait_for_client(const Service& service) {
  while (wait_for(service.listener, POLLIN, std::nullopt, service.stop) &&
         !is_readable(service.stop)) {
    Accepted accepted = accept_client(service.listener);  // Another process may have taken it.
    if (accepted.client.is_open()) return std::move(accepted.client);
    if (accepted.must_pause) std::this_thread::sleep_for(accept_pause);
  }
  return {};
}

void serve_client(const Service& service, const net::Descriptor& client) {
  std::string input;
  while (const std::optional<Request> request = read_request(service, client.get(), input)) {
    Output output{request->manner};
    const Reply reply = answer(service, client.get(), *request, output);
    if (is_readable(service.stop)) output.manner.keeps_alive = false;
    output.add_reply(reply);
    if (!send_reply(service, client.get(), output.bytes)) return;
    if (request->refusal || output.is_streamed) drain(service, client.get());
    if (!output.manner.keeps_alive) return;
  }
}
