// None of these socket calls blocks. How to wait is what the models differ in.
#include "service.hpp"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>

#include "history/whole_search.hpp"
#include "net/pipe.hpp"
#include "request.hpp"
#include "terminal/terminal.hpp"

void Service::record(const std::string& topic, const Answer& answer) const {
  try {
    history::record_search(options.history, topic, std::nullopt, answer.sources);
  } catch (const history::Error& error) {
    std::fprintf(stderr, "lab_server: history: %s\n", terminal::printable(error.what()).c_str());
  }
}

static std::atomic<int> stop_writer = -1;

static void close_stop_writer(int) {
  if (const int writer = stop_writer.exchange(-1); writer >= 0) ::close(writer);
}

int stop_on_signals() {
  static net::Pipe pipe;
  stop_writer = ::dup(pipe.writer.get());
  pipe.writer.close();
  for (const int signal : {SIGTERM, SIGINT}) std::signal(signal, close_stop_writer);
  return pipe.reader.get();
}

void leave_stopping_to_parent() {
  for (const int signal : {SIGTERM, SIGINT}) std::signal(signal, SIG_IGN);
  close_stop_writer(0);
}

bool is_readable(int fd) {
  pollfd entry{fd, POLLIN, 0};
  return ::poll(&entry, 1, 0) == 1;
}

Accepted accept_client(int listener) {
  net::Descriptor client{::accept(listener, nullptr, nullptr)};
  if (!client.is_open()) {
    return {{}, errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM};
  }
  const int yes = 1;  // A reply is written whole, so the kernel need not hold it back for more.
  ::setsockopt(client.get(), IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  return {std::move(client)};
}

bool receive_into(std::string& input, int client) {
  std::array<char, max_request_size> buffer;
  const ssize_t count = ::recv(client, buffer.data(), buffer.size(), MSG_DONTWAIT);
  if (count > 0) input.append(buffer.data(), count);
  return count > 0 || (count < 0 && errno == EWOULDBLOCK);
}

bool send_from(std::string& output, int client) {
  const ssize_t count = ::send(client, output.data(), output.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count > 0) output.erase(0, count);
  return count >= 0 || errno == EWOULDBLOCK;
}

bool has_left(int client) {
  char byte = 0;
  const ssize_t count = ::recv(client, &byte, 1, MSG_DONTWAIT | MSG_PEEK);
  return count == 0 || (count < 0 && errno != EWOULDBLOCK);
}
