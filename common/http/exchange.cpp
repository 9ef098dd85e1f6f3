// Joins the request, the TLS session if there is one, and the reply reader; and keeps the trace.
#include "http/exchange.hpp"

#include <fmt/format.h>

#include <new>
#include <stdexcept>
#include <utility>

#include "http/limits.hpp"
#include "http/reply_reader.hpp"
#include "http/tls_session.hpp"

namespace http {
namespace {

using net::Error;
using net::ErrorKind;
using trace::Phase;

std::string text_of(const Request& request, bool is_last) {
  return fmt::format(
      "GET {} HTTP/1.1\r\n"
      "Host: {}\r\n"
      "User-Agent: unblock/1.0\r\n"
      "Accept: application/rss+xml, application/atom+xml, application/feed+json, */*;q=0.8\r\n"
      "Accept-Encoding: gzip\r\n"
      "{}\r\n",
      request.url.target, request.url.authority(), is_last ? "Connection: close\r\n" : "");
}

bool is_redirect(int status) {
  return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

Request follow(const Request& request, const Reply& reply) {
  if (reply.location.value_or("").empty()) {
    throw Error{ErrorKind::protocol, "a redirect has no Location"};
  }
  if (request.redirects == max_redirects) throw Error{ErrorKind::limit, "more than 10 redirects"};
  try {
    const Url url = Url::parse(resolve(request.url.text(), *reply.location).value_or(""));
    return {url, request.lane, request.redirects + 1};
  } catch (const std::invalid_argument& error) {
    throw Error{ErrorKind::protocol, std::string{"a redirect cannot be followed: "} + error.what()};
  }
}

}  // namespace

struct Exchange::State {
  State(Request its_request, trace::Line its_line)
      : request{std::move(its_request)}, line{its_line} {
    trace::turn_to(request.lane);
    enter(Phase::connecting);
  }

  void ask(std::shared_ptr<TlsSession> session, bool is_last) {
    outgoing = text_of(request, is_last);
    tls = std::move(session);
    if (!tls) return;
    tls->write(outgoing);
    outgoing = tls->take_outgoing();
  }

  void enter(Phase next) {
    if (std::exchange(phase, next) != next) trace::enter(request.lane, next, line);
  }

  void read_plain(std::string_view bytes) {
    if (!bytes.empty()) enter(Phase::receiving);
    has_heard = has_heard || !bytes.empty();
    reader.read(bytes);
  }

  void read_encrypted(std::string_view bytes) {
    if (bytes.empty() && !tls->is_established()) {
      throw Error{ErrorKind::tls, "the server closed the connection during the handshake"};
    }
    // Many servers close with no TLS goodbye. The reply's own framing says whether it is whole.
    if (bytes.empty()) return read_plain("");
    tls->put_incoming(bytes);
    // Decrypt all of it now, since the socket will not become readable again for these bytes.
    while (!reader.is_done()) {
      const std::optional<std::string> plain = tls->read();
      if (!plain) break;
      read_plain(*plain);
    }
    outgoing += tls->take_outgoing();
  }

  void read(std::string_view bytes) {
    try {
      if (tls) {
        read_encrypted(bytes);
      } else {
        read_plain(bytes);
      }
    } catch (const std::bad_alloc&) {
      throw Error{ErrorKind::limit, "there is not enough memory for the reply"};
    }
    if (reader.is_done()) finish();
  }

  void finish() {
    outgoing.clear();
    enter(Phase::idle);
    const Reply& reply = reader.reply();
    if (reply.is_success()) return;
    if (!is_redirect(reply.status)) {
      throw Error{ErrorKind::status, fmt::format("the server answered {} {}", reply.status,
                                                 reply.reason.substr(0, 60))};
    }
    redirect = follow(request, reply);
  }

  Request request;
  trace::Line line;  // The caller's, in the call that is under way.
  Phase phase = Phase::idle;
  std::string outgoing;
  std::shared_ptr<TlsSession> tls;
  bool has_heard = false;
  ReplyReader reader;
  std::optional<Request> redirect;
};

std::shared_ptr<TlsSession> session_for(const Url& url) {
  return url.is_https ? std::make_shared<TlsSession>(url.server.host) : nullptr;
}

Exchange::Exchange(Request request, trace::Line line)
    : state_{std::make_unique<State>(std::move(request), line)} {
  state_->ask(session_for(state_->request.url), true);
}

Exchange::Exchange(Request request, std::shared_ptr<TlsSession> tls, trace::Line line)
    : state_{std::make_unique<State>(std::move(request), line)} {
  state_->ask(std::move(tls), false);
}

Exchange::Exchange(Exchange&&) noexcept = default;
Exchange& Exchange::operator=(Exchange&&) noexcept = default;
Exchange::~Exchange() = default;

const Request& Exchange::request() const {
  return state_->request;
}

std::string_view Exchange::outgoing() const {
  return state_->outgoing;
}

void Exchange::sent(std::size_t count, trace::Line line) {
  if (count == 0) return;
  State& state = *state_;
  state.outgoing.erase(0, count);
  state.line = line;
  trace::did(state.request.lane, "sent", count, line);
  const bool has_asked = state.outgoing.empty() && (!state.tls || state.tls->is_established());
  if (has_asked && state.phase == Phase::connecting) state.enter(Phase::waiting);
}

std::string Exchange::take_outgoing(trace::Line line) {
  std::string bytes = state_->outgoing;
  sent(bytes.size(), line);
  return bytes;
}

void Exchange::received(std::string_view bytes, trace::Line line) {
  if (is_done()) return;
  state_->line = line;
  trace::did(request().lane, bytes.empty() ? "the server closed" : "received", bytes.size(), line);
  try {
    state_->read(bytes);
  } catch (Error& error) {
    error.set_source(request().lane);
    throw;
  }
}

bool Exchange::is_done() const {
  return state_->reader.is_done();
}

bool Exchange::has_heard() const {
  return state_->has_heard;
}

bool Exchange::can_keep_connection() const {
  return state_->reader.ends_cleanly() && !(state_->tls && state_->tls->has_unread());
}

std::optional<Request> Exchange::redirect() const {
  return state_->redirect;
}

Response Exchange::take_response() {
  if (!is_done() || redirect()) {
    throw std::logic_error{"take_response() on an exchange that is not done, or was redirected"};
  }
  Reply& reply = state_->reader.reply();
  return {request().url, std::move(reply.charset), std::move(reply.body)};
}

}  // namespace http
