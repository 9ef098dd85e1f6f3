// Each wait is a poll() on one socket: a plain recv() has no deadline, and would not hear a stop.
#include "blocking.hpp"

#include <poll.h>

#include <array>
#include <thread>

#include "routes.hpp"
#include "slow_work.hpp"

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

std::optional<Request> read_request(const Service& service, Stream& client) {
  const Clock::time_point deadline = Clock::now() + service.client_timeout;
  while (true) {
    if (std::optional<Request> request = take_request(client.input)) return request;
    if (!wait_for(client.fd, POLLIN, deadline, service.stop)) return std::nullopt;
    if (!receive_into(client.input, client.fd)) return std::nullopt;
  }
}

bool send_reply(const Service& service, Stream& client) {
  const Clock::time_point deadline = Clock::now() + service.client_timeout;
  while (send_from(client.output.bytes, client.fd)) {
    if (client.output.bytes.empty()) return true;
    if (!wait_for(client.fd, POLLOUT, deadline)) return false;
  }
  return false;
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
std::optional<Reply> search(const Service& service, Stream& client, const Search& wanted) {
  Agencies agencies{service.options, 0};
  Answer answer;
  const SlowWork work = [&](Context context, SendLine send) -> Task<Reply> {
    if (!wanted.is_live) send = nullptr;
    answer = co_await agencies.search(context, wanted.topic, wanted.is_preview, send);
    co_return found(std::move(answer.json));
  };
  Reactor reactor;
  Readiness readiness{reactor, client.fd};
  auto reply = run_task(reactor, work_while_wanted({reactor}, client, readiness, work));
  if (reply && !wanted.is_preview) service.record(wanted.topic, answer);
  return reply;
}

// Nothing, if the client has left.
std::optional<Reply> answer(const Service& service, Stream& client, const Request& request) try {
  const auto wanted = route(request);
  if (const auto* work = std::get_if<Search>(&wanted)) return search(service, client, *work);
  if (const auto* work = std::get_if<Compute>(&wanted)) {
    return computed(fibonacci(work->n, [&] { return !has_left(client.fd); }));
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

void serve_client(const Service& service, const net::Descriptor& socket) {
  Stream client{socket.get()};
  while (const std::optional<Request> request = read_request(service, client)) {
    client.output = {request->options};
    const std::optional<Reply> reply = answer(service, client, *request);
    if (!reply) return;
    if (is_readable(service.stop)) client.output.options.keeps_alive = false;
    client.output.add_reply(*reply);
    if (!send_reply(service, client)) return;
    if (request->refusal || client.output.is_streamed) drain(service, client.fd);
    if (!client.output.options.keeps_alive) return;
  }
}
