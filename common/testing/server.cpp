// Blocking sockets and a thread for each connection: nothing that the course is testing.
#include "testing/server.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <openssl/ssl.h>
#include <poll.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <list>
#include <mutex>
#include <set>

#include "net/error.hpp"

#include "testing/wire.hpp"

namespace rig {
namespace {

net::Address loopback(std::uint16_t port) {
  return net::look_up({"127.0.0.1", port}).front();
}

net::Descriptor own(int fd) {
  ::fcntl(fd, F_SETFD, FD_CLOEXEC);
  return net::Descriptor{fd};
}

// For this thread only, so that a test can still see the code under test die of it.
void block_sigpipe() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

}  // namespace

Peer::Peer(std::uint16_t port) : Peer{own(::socket(AF_INET, SOCK_STREAM, 0))} {
  const net::Address address = loopback(port);
  if (fd() < 0 || ::connect(fd(), address.get(), address.size) != 0) {
    throw net::connection_error("connect", errno);
  }
}

Peer::Peer(net::Descriptor socket, SSL_CTX* server_context)
    : socket_{std::move(socket)}, ssl_{nullptr, SSL_free} {
  if (server_context == nullptr) return;
  ssl_.reset(SSL_new(server_context));
  SSL_set_fd(ssl_.get(), fd());
  SSL_set_accept_state(ssl_.get());
}

bool Peer::read_more() {
  std::array<char, 16384> buffer;
  const ssize_t count = ssl_ ? SSL_read(ssl_.get(), buffer.data(), buffer.size())
                             : ::recv(fd(), buffer.data(), buffer.size(), 0);
  if (count > 0) unread_.append(buffer.data(), count);
  return count > 0;
}

std::string Peer::read_until(std::string_view ending) {
  while (unread_.find(ending) == std::string::npos) {
    if (!read_more()) return std::exchange(unread_, "");
  }
  return read_exactly(unread_.find(ending) + ending.size());
}

std::string Peer::read_exactly(std::size_t count) {
  while (unread_.size() < count && read_more()) continue;
  std::string bytes = unread_.substr(0, count);
  unread_.erase(0, count);
  return bytes;
}

bool Peer::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ssl_ ? SSL_write(ssl_.get(), bytes.data(), static_cast<int>(bytes.size()))
                               : ::send(fd(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count <= 0) return false;
    bytes.remove_prefix(count);
  }
  return true;
}

void Peer::reset() {
  const linger none{1, 0};
  ::setsockopt(fd(), SOL_SOCKET, SO_LINGER, &none, sizeof none);
  // The number stays taken, so that the server cannot shut down a stranger that has reused it.
  const net::Descriptor nothing{::open("/dev/null", O_RDWR | O_CLOEXEC)};
  if (nothing.is_open()) ::dup2(nothing.get(), fd());
}

Server::Server(Script script, Certificate certificate)
    : script_{std::move(script)},
      context_{server_context(certificate)},
      acceptor_{[this] { accept_all(); }} {
#ifdef SO_NOSIGPIPE
  // macOS gives SIGPIPE to any thread that has not blocked it. Accepted sockets inherit this
  // option.
  const int yes = 1;
  ::setsockopt(listener_.fd(), SOL_SOCKET, SO_NOSIGPIPE, &yes, sizeof yes);
#endif
}

Server::Server(std::string reply, Certificate certificate)
    : Server{[reply = std::move(reply)](Peer& peer) {
               peer.read_request();
               peer.send(reply);
             },
             certificate} {}

Server::~Server() {
  stop_.signal();
  acceptor_.join();
}

std::string Server::url(const std::string& target) const {
  return (context_ != nullptr ? "https" : "http") + ("://127.0.0.1:" + std::to_string(port())) +
         target;
}

void Server::accept_all() {
  block_sigpipe();
  std::mutex mutex;
  std::set<int> open;
  std::list<std::thread> threads;
  std::array<pollfd, 2> ends{{{listener_.fd(), POLLIN, 0}, {stop_.reader.get(), POLLIN, 0}}};
  while (::poll(ends.data(), ends.size(), -1) < 0 || ends[1].revents == 0) {
    const int fd = ends[0].revents != 0 ? ::accept(listener_.fd(), nullptr, nullptr) : -1;
    if (fd < 0) continue;
    ++connections_;
    const std::lock_guard lock{mutex};
    open.insert(fd);
    threads.emplace_back([&, fd] {
      Peer peer{own(fd), context_};
      script_(peer);
      ++ended_;
      const std::lock_guard closing{mutex};
      open.erase(fd);
    });
  }
  std::unique_lock lock{mutex};
  for (const int fd : open) ::shutdown(fd, SHUT_RDWR);
  lock.unlock();
  for (std::thread& thread : threads) thread.join();
}

void drip_a_feed(Peer& peer) {
  peer.read_request();
  const std::string whole = ok(rss({"Drip"}));
  const std::size_t piece = whole.size() / 40;
  for (std::size_t sent = 0; sent < whole.size(); sent += piece) {
    peer.send(whole.substr(sent, piece));
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
}

void stay_silent(Peer& peer) {
  peer.read_to_end();
}

RefusingPort::RefusingPort() : socket_{own(::socket(AF_INET, SOCK_STREAM, 0))} {
  net::Address address = loopback(0);
  auto* raw = reinterpret_cast<sockaddr*>(&address.storage);
  const net::Address other = loopback(other_end_.port());
  // A port that connect() chose could be given to a caller too, which would then reach itself.
  if (!socket_.is_open() || ::bind(socket_.get(), raw, address.size) != 0 ||
      ::connect(socket_.get(), other.get(), other.size) != 0 ||
      ::getsockname(socket_.get(), raw, &address.size) != 0) {
    throw net::connection_error("hold a port", errno);
  }
  port_ = ntohs(reinterpret_cast<const sockaddr_in*>(raw)->sin_port);
}

bool eventually(const std::function<bool()>& condition, std::chrono::seconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds{3});
  }
  return true;
}

}  // namespace rig
