// The client's side of one TLS connection, from buffer to buffer. It outlasts any one request.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct ssl_st;

namespace http {

class TlsSession {
 public:
  // Will accept only a trusted certificate for `host`, which is a name or an IP address.
  explicit TlsSession(const std::string& host);

  // Plain bytes for the server. They are held back until the handshake has ended.
  void write(std::string_view bytes);
  // Plain bytes from the server, or "" after its goodbye, or nothing for now. Throws net::Error.
  std::optional<std::string> read();
  bool is_established() const;
  bool has_unread() const;

  // What the socket has received, and what it should send.
  void put_incoming(std::string_view bytes);
  std::string take_outgoing();

 private:
  void flush();
  [[noreturn]] void fail() const;

  std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
  bool checks_host_ = false;
  std::string unsent_;
};

}  // namespace http
