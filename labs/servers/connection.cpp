// A connection is reading, working or writing, and waits for only what that needs.
#include "connection.hpp"

namespace {

struct Connection {
  Task<> serve(Context context);
  Task<std::optional<Request>> read_request(Context context);
  Task<std::optional<Reply>> answer(Context context, const Request& request);
  Task<bool> send_reply(Context context);
  Task<> drain(Context context);

  Clock::duration timeout;  // To send a whole request, or to take a whole reply.
  Responder& responder;
  Stream client;
  Readiness readiness;
};

Task<> Connection::serve(Context context) {
  const Context in_hand = shield(context);  // A request that has begun is finished.
  while (const std::optional<Request> request = co_await read_request(context)) {
    client.output = {request->options};
    const std::optional<Reply> reply = co_await answer(in_hand, *request);
    if (!reply) co_return;
    if (context.stop.stop_requested()) client.output.options.keeps_alive = false;
    client.output.add_reply(*reply);
    const bool was_sent = co_await send_reply(in_hand);
    if (!was_sent) co_return;
    if (request->refusal || client.output.is_streamed) co_await drain(context);
    if (!client.output.options.keeps_alive) co_return;
    if (!client.input.empty()) co_await sleep_for(in_hand, {});  // Other clients go first.
  }
}

Task<std::optional<Request>> Connection::read_request(Context context) {
  const auto read = [this](Context limited) -> Task<std::optional<Request>> {
    do {
      if (std::optional<Request> request = take_request(client.input)) co_return request;
      co_await readiness.readable(limited);
    } while (receive_into(client.input, client.fd));
    co_return std::nullopt;
  };
  try {
    co_return co_await with_deadline(context, timeout, read);
  } catch (const Stopped&) {
    receive_into(client.input, client.fd);  // A request that has arrived counts as in hand.
    co_return take_request(client.input);
  }
}

// Nothing, if the client has left.
Task<std::optional<Reply>> Connection::answer(Context context, const Request& request) {
  try {
    Response response = responder.respond(request, client.fd);
    if (auto* reply = std::get_if<Reply>(&response)) co_return std::move(*reply);
    co_return co_await work_while_wanted(context, client, readiness, std::get<SlowWork>(response));
  } catch (const std::exception& error) {
    co_return unavailable(error);
  }
}

Task<bool> Connection::send_reply(Context context) {
  std::string& unsent = client.output.bytes;
  if (!send_from(unsent, client.fd)) co_return false;
  if (unsent.empty()) co_return true;  // Most replies go in one send, and need no timer.
  const auto send_the_rest = [&](Context limited) -> Task<bool> {
    while (!unsent.empty()) {
      co_await readiness.writable(limited);
      if (!send_from(unsent, client.fd)) co_return false;
    }
    co_return true;
  };
  co_return co_await with_deadline(context, timeout, send_the_rest);
}

// Closing with bytes unread would send a reset, which may destroy the reply before it is read.
Task<> Connection::drain(Context context) {
  ::shutdown(client.fd, SHUT_WR);
  const auto discard = [this](Context limited) -> Task<> {
    do {
      client.input.clear();
      co_await readiness.readable(limited);
    } while (receive_into(client.input, client.fd));
  };
  co_await with_deadline(context, timeout, discard);
}

}  // namespace

Task<> serve_connection(Context context, const Service& service, Responder& responder,
                        net::Descriptor socket) {
  const int fd = socket.get();
  Connection connection{service.client_timeout, responder, {fd}, {context.reactor, fd}};
  try {
    co_await connection.serve(context);
  } catch (const net::Error&) {  // NOLINT(bugprone-empty-catch)
    // It was too slow. An error that left this task would stop every other client too.
  }
}
