// It reads only replies that have a Content-Length, as all of the server's do.
#include "servers/rig/client.hpp"

#include <poll.h>

static int header_number(const std::string& head, const std::string& name) {
  const std::size_t at = head.find(name + ": ");
  if (at == std::string::npos) throw std::runtime_error{"the reply has no " + name};
  return std::stoi(head.substr(at + name.size() + 2));
}

Client::Client(std::uint16_t port) : Peer{port} {
  const timeval timeout{20, 0};
  ::setsockopt(fd(), SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout);
}

void Client::ask(const std::string& target) {
  send("GET " + target + " HTTP/1.1\r\nHost: localhost\r\n\r\n");
}

HttpReply Client::reply() {
  const std::string head = read_until("\r\n\r\n");
  if (!head.ends_with("\r\n\r\n")) return {};
  return {std::stoi(head.substr(9)), head, read_exactly(header_number(head, "Content-Length"))};
}

HttpReply Client::get(const std::string& target) {
  ask(target);
  return reply();
}

int Client::served_by() {
  return header_number(get("/fib?n=1").head, "Served-By");
}

bool Client::hears_within(int milliseconds) {
  pollfd entry{fd(), POLLIN, 0};
  return ::poll(&entry, 1, milliseconds) == 1;
}
