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
#include "terminal/text.hpp"

void Service::record(const std::string& topic, const Answer& answer) const {
  try {
    history::record_search(options.history, topic, std::nullopt, answer.sources);
  } catch (const history::Error& error) {
    std::fprintf(stderr, "lab_server: history: %s\n", terminal::printable(error.what()).c_str());
  }
}

static std::atomic<int> stop_writer = -1;
static std::atomic<int> halt_writer = -1;
static std::atomic<bool> is_halt_put_off = false;

// Returns the reading end.
static int open_pipe(std::atomic<int>& writer) {
  const net::Pipe pipe;
  writer = ::dup(pipe.writer.get());
  return ::dup(pipe.reader.get());
}

static bool close_if_open(std::atomic<int>& writer) {
  const int fd = writer.exchange(-1);
  if (fd >= 0) ::close(fd);
  return fd >= 0;
}

static void on_stop_signal(int signal) {
  if (close_if_open(stop_writer) || signal != SIGINT) return;
  if (!is_halt_put_off) halt();
  close_if_open(halt_writer);
}

int stop_on_signals() {
  const int reader = open_pipe(stop_writer);
  for (const int signal : {SIGTERM, SIGINT}) std::signal(signal, on_stop_signal);
  return reader;
}

int put_off_halt() {
  const int reader = open_pipe(halt_writer);
  is_halt_put_off = true;
  return reader;
}

void halt() {
  std::signal(SIGINT, SIG_DFL);
  std::raise(SIGINT);
}

void leave_stopping_to_parent() {
  for (const int signal : {SIGTERM, SIGINT}) std::signal(signal, SIG_IGN);
  close_if_open(stop_writer);
  close_if_open(halt_writer);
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
  const int yes = 1;  // What we write is to go at once, and not be held back for more.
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
  if (output.empty()) return true;
  const ssize_t count = ::send(client, output.data(), output.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
  if (count > 0) output.erase(0, count);
  return count >= 0 || errno == EWOULDBLOCK;
}

bool has_left(int client) {
  char byte = 0;
  const ssize_t count = ::recv(client, &byte, 1, MSG_DONTWAIT | MSG_PEEK);
  return count == 0 || (count < 0 && errno != EWOULDBLOCK);
}
