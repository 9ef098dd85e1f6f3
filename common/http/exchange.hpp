// One HTTP request and its reply, with TLS, framing and gzip, and no I/O at all:
// the caller carries the bytes to and from a socket, in whatever way it likes.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "http/message.hpp"

namespace http {

class TlsSession;

// The TLS session for a new connection to that URL's server, or null if the URL is not https.
std::shared_ptr<TlsSession> session_for(const Url& url);

// Callers leave out each `line`: the compiler fills it in, so that the replay can show the call.
class Exchange {
 public:
  // Whatever goes wrong is thrown later, by received(), and never from here.
  explicit Exchange(Request request, trace::Line line = trace::Line::current());
  // For a connection that is kept for many requests. `tls` is that connection's session.
  Exchange(Request request, std::shared_ptr<TlsSession> tls,
           trace::Line line = trace::Line::current());
  Exchange(Exchange&&) noexcept;
  Exchange& operator=(Exchange&&) noexcept;
  ~Exchange();

  const Request& request() const;

  // The bytes that are waiting to be sent. With TLS, more appear after received().
  std::string_view outgoing() const;
  // The first `count` of them have gone.
  void sent(std::size_t count, trace::Line line = trace::Line::current());
  // All of them, for a caller that will send them whole.
  std::string take_outgoing(trace::Line line = trace::Line::current());

  // Takes what recv() gave; no bytes means that the server has closed. Throws net::Error.
  void received(std::string_view bytes, trace::Line line = trace::Line::current());

  bool is_done() const;
  // Once done: the request to make instead, if the reply was a redirect.
  std::optional<Request> redirect() const;
  // Once done, and not redirected.
  Response take_response();

  // Whether any of the reply has come.
  bool has_heard() const;
  // Once done: whether the connection is fit for another request.
  bool can_keep_connection() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace http
