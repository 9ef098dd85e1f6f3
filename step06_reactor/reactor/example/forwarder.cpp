// forwarder PORT [IDLE_SECONDS] listens on 127.0.0.1, at a port that it prints, and joins each
// client to a new connection to PORT. It drops a pair that has been idle, by default for a minute.
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include "channel.hpp"

using namespace std::chrono_literals;

struct Socket {
  explicit Socket(int opened) : fd{opened} { ::fcntl(fd, F_SETFL, O_NONBLOCK); }
  Socket(const Socket&) = delete;
  ~Socket() { ::close(fd); }

  // The sender has already chosen when to send, so do not hold a small write back for the next.
  void send_at_once() const {
    const int on = 1;
    ::setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  }
  void set_reset_on_close(bool resets) const {
    const linger option{.l_onoff = resets, .l_linger = 0};
    ::setsockopt(fd, SOL_SOCKET, SO_LINGER, &option, sizeof option);
  }

  const int fd;
};

// A client's socket and the server's, and a pump for each direction.
class Pair {
 public:
  Pair(Reactor& reactor, int client, int server, Reactor::Delay idle_limit, Callback destroy)
      : reactor_{reactor},
        client_{client},
        server_{server},
        idle_limit_{idle_limit},
        destroy_{std::move(destroy)} {
    for (const Socket* socket : {&client_, &server_}) {
      socket->send_at_once();
      socket->set_reset_on_close(true);  // Or a reply that is cut short would look whole.
    }
    note_activity();
    start_reading(up_);
    start_reading(down_);
  }
  ~Pair() { reactor_.cancel(idle_timer_); }

 private:
  struct Pump {
    int from;
    int to;
    Channel source;
    Channel sink;
    std::string unsent{};
  };

  void start_reading(Pump& pump) {
    pump.source.start(Interest::read, [this, &pump] { on_readable(pump); });
  }

  void on_readable(Pump& pump) {
    char buffer[65536];
    const ssize_t count = ::recv(pump.from, buffer, sizeof buffer, 0);
    if (count < 0 && errno == EWOULDBLOCK) return;
    if (count < 0 || (count == 0 && was_reset_)) {
      drop();
      return;
    }
    pump.unsent.assign(buffer, count);
    pump.source.stop(Interest::read);  // Until these bytes have gone, the sender must wait.
    pump.sink.start(Interest::write, [this, &pump] { on_writable(pump); });
  }

  void on_writable(Pump& pump) {
    if (pump.unsent.empty()) {  // One side has no more to say, but may still be listening.
      ::shutdown(pump.to, SHUT_WR);
      finish(pump);
      return;
    }
    const ssize_t count = ::send(pump.to, pump.unsent.data(), pump.unsent.size(), MSG_NOSIGNAL);
    if (count < 0 && errno == EWOULDBLOCK) return;
    if (count < 0) {
      // The receiver has gone, but the other pump may have yet to read its reply. A socket reports
      // an error only once, so that pump would mistake a reset for a clean end.
      if (errno != EPIPE) was_reset_ = true;  // EPIPE: it had ended cleanly first.
      finish(pump);
      return;
    }
    note_activity();
    pump.unsent.erase(0, count);
    if (!pump.unsent.empty()) return;
    pump.sink.stop(Interest::write);
    start_reading(pump);
  }

  void finish(Pump& pump) {
    pump.sink.stop(Interest::write);
    --open_pumps_;
    if (open_pumps_ > 0) return;
    client_.set_reset_on_close(false);
    server_.set_reset_on_close(false);
    drop();
  }

  void note_activity() {
    reactor_.cancel(idle_timer_);
    idle_timer_ = reactor_.after(idle_limit_, destroy_);
  }

  void drop() {
    const Callback destroy = destroy_;  // A copy, since the call destroys this pair.
    destroy();
  }

  Reactor& reactor_;
  Socket client_;  // Declared before the channels, so that they go first.
  Socket server_;
  Pump up_{client_.fd, server_.fd, {reactor_, client_.fd}, {reactor_, server_.fd}};
  Pump down_{server_.fd, client_.fd, {reactor_, server_.fd}, {reactor_, client_.fd}};
  int open_pumps_ = 2;
  bool was_reset_ = false;
  Reactor::Delay idle_limit_;
  Callback destroy_;
  TimerId idle_timer_;
};

int main(int argc, char** argv) {
  const long port = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 0;
  const std::chrono::duration<double> idle_limit{argc > 2 ? std::strtod(argv[2], nullptr) : 60};
  if (argc > 3 || port < 1 || port > 65535 || !(idle_limit > 0s)) {
    std::fputs("Usage: forwarder PORT [IDLE_SECONDS]\n", stderr);
    return 2;
  }
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* const any = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const Socket listener{::socket(AF_INET, SOCK_STREAM, 0)};
  if (listener.fd < 0 || ::bind(listener.fd, any, size) != 0 ||
      ::listen(listener.fd, SOMAXCONN) != 0 || ::getsockname(listener.fd, any, &size) != 0) {
    std::perror("cannot listen");
    return 1;
  }
  std::printf("%d\n", ntohs(address.sin_port));
  std::fflush(stdout);
  address.sin_port = htons(port);

  Reactor reactor;
  std::map<int, Pair> pairs;
  Channel acceptor{reactor, listener.fd};
  const Callback on_client = [&] {
    const int server = ::socket(AF_INET, SOCK_STREAM, 0);
    const int client = server < 0 ? -1 : ::accept(listener.fd, nullptr, nullptr);
    if (client < 0) {  // If descriptors have run out, asking again at once would spin.
      ::close(server);
      acceptor.stop(Interest::read);
      reactor.after(100ms, [&] { acceptor.start(Interest::read, on_client); });
      return;
    }
    pairs.try_emplace(client, reactor, client, server, idle_limit,
                      [&pairs, client] { pairs.erase(client); });
    if (::connect(server, any, size) != 0 && errno != EINPROGRESS) pairs.erase(client);
  };
  acceptor.start(Interest::read, on_client);
  reactor.run();
}
