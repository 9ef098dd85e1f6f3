// Loopback servers that do just what a test tells them to.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <thread>

#include "http/message.hpp"
#include "net/listener.hpp"
#include "net/pipe.hpp"
#include "testing/certificate.hpp"

struct ssl_st;

namespace rig {

// One end of a connection, whose calls block.
class Peer {
 public:
  // Connects to a port on 127.0.0.1.
  explicit Peer(std::uint16_t port);
  explicit Peer(net::Descriptor socket, ssl_ctx_st* server_context = nullptr);

  // Up to and including `ending`; or whatever is left, if the other end closes first.
  std::string read_until(std::string_view ending);
  std::string read_request() { return read_until("\r\n\r\n"); }
  std::string read_exactly(std::size_t count);
  std::string read_to_end() { return read_exactly(std::string::npos); }
  // False if the other end has gone.
  bool send(std::string_view bytes);
  // Closes with a reset.
  void reset();

  int fd() const { return socket_.get(); }

 private:
  bool read_more();

  net::Descriptor socket_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
  std::string unread_;
};

class Server {
 public:
  using Script = std::function<void(Peer&)>;

  // Runs `script` for each connection, each on a thread of its own, and then closes it.
  explicit Server(Script script, Certificate certificate = Certificate::none);
  // Answers every request with these bytes.
  explicit Server(std::string reply, Certificate certificate = Certificate::none);
  // Shuts the connections down, and waits for the scripts.
  ~Server();

  std::uint16_t port() const { return listener_.port(); }
  std::string url(const std::string& target = "/") const;
  http::Request request() const { return {http::Url::parse(url())}; }
  int connections() const { return connections_; }
  // Those whose script has returned. stay_silent returns when its client closes.
  int ended() const { return ended_; }

 private:
  void accept_all();

  Script script_;
  ssl_ctx_st* context_;
  net::Listener listener_{{"127.0.0.1", 0}};
  net::Pipe stop_;
  std::atomic<int> connections_ = 0;
  std::atomic<int> ended_ = 0;
  std::thread acceptor_;
};

// A script that reads the request and never answers.
void stay_silent(Peer& peer);
// A script that answers with a feed, in about forty pieces.
void drip_a_feed(Peer& peer);

// A port that is held, so that nobody else takes it, and refuses every connection. It is held by
// the client's end of a live connection: if it were only bound, macOS would ignore a caller, not
// refuse.
class RefusingPort {
 public:
  RefusingPort();

  std::uint16_t port() const { return port_; }
  std::string url() const { return "http://127.0.0.1:" + std::to_string(port_) + "/"; }
  http::Request request() const { return {http::Url::parse(url())}; }

 private:
  net::Listener other_end_{{"127.0.0.1", 0}};
  net::Descriptor socket_;
  std::uint16_t port_ = 0;
};

// Asks again every few milliseconds. False if it has not come true in time.
bool eventually(const std::function<bool()>& condition,
                std::chrono::seconds patience = std::chrono::seconds{20});

}  // namespace rig
