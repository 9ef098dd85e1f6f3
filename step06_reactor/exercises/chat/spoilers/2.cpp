// The chat server, as far as stage 2.
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <map>
#include <string>
#include <system_error>

#include "net/descriptor.hpp"
#include "task.hpp"

namespace {

void check(bool worked, const char* call) {
  if (!worked) throw std::system_error{errno, std::generic_category(), call};
}

// The reactor owns it, through the callbacks.
class Chat : public std::enable_shared_from_this<Chat> {
 public:
  explicit Chat(Reactor& reactor) : reactor_{reactor} {}

  std::uint16_t listen_on(std::uint16_t port) {
    listener_ = net::Descriptor{::socket(AF_INET, SOCK_STREAM, 0)};
    const int fd = listener_.get();
    check(fd >= 0, "socket");
    const int yes = 1;
    check(::setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) == 0, "setsockopt");
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    check(::bind(fd, reinterpret_cast<sockaddr*>(&address), size) == 0, "bind");
    check(::listen(fd, SOMAXCONN) == 0, "listen");
    check(::fcntl(fd, F_SETFL, O_NONBLOCK) == 0, "fcntl");
    check(::getsockname(fd, reinterpret_cast<sockaddr*>(&address), &size) == 0, "getsockname");
    keep_accepting();
    return ntohs(address.sin_port);
  }

 private:
  struct Client {
    net::Descriptor socket;
    std::string unread;  // The start of a line.
    std::string unsent;
  };

  void keep_accepting() {
    reactor_.watch(listener_.get(), Interest::read, [self = shared_from_this()] {
      const int fd = ::accept(self->listener_.get(), nullptr, nullptr);
      if (fd >= 0) self->welcome(fd);
    });
  }

  void welcome(int fd) {
    ::fcntl(fd, F_SETFL, O_NONBLOCK);
    clients_[fd].socket = net::Descriptor{fd};
    clients_[fd].unsent = greeting;
    watch(fd);
  }

  void watch(int fd) {
    const bool writes = !clients_.at(fd).unsent.empty();
    reactor_.watch(fd, writes ? Interest::read_or_write : Interest::read,
                   [self = shared_from_this(), fd] {
                     if (!self->receive(fd)) return self->drop(fd);
                     self->send(fd);
                     self->watch(fd);
                   });
  }

  // Returns whether the client may stay.
  bool receive(int fd) {
    std::array<char, 4096> buffer;
    const ssize_t count = ::recv(fd, buffer.data(), buffer.size(), 0);
    if (count <= 0) return count < 0 && errno == EWOULDBLOCK;
    std::string& unread = clients_.at(fd).unread;
    unread.append(buffer.data(), count);
    for (auto end = unread.find('\n'); end != std::string::npos; end = unread.find('\n')) {
      relay(fd, unread.substr(0, end + 1));
      unread.erase(0, end + 1);
    }
    return true;
  }

  // A failure does not drop the client, which may have said more than has been read. recv() will
  // give the rest, and then fail too.
  void send(int fd) {
    std::string& unsent = clients_.at(fd).unsent;
    while (!unsent.empty()) {
      const ssize_t count = ::send(fd, unsent.data(), unsent.size(), MSG_NOSIGNAL);
      if (count < 0 && errno == EWOULDBLOCK) return;
      unsent.erase(0, count < 0 ? unsent.size() : count);
    }
  }

  void relay(int speaker, const std::string& line) {
    for (auto& [fd, client] : clients_) {
      if (fd == speaker) continue;
      client.unsent += line;
      watch(fd);
    }
  }

  void drop(int fd) {
    reactor_.unwatch(fd);
    clients_.erase(fd);  // This closes the socket.
  }

  Reactor& reactor_;
  net::Descriptor listener_;
  std::map<int, Client> clients_;
};

}  // namespace

std::uint16_t start_chat(Reactor& reactor, std::uint16_t port) {
  return std::make_shared<Chat>(reactor)->listen_on(port);
}
