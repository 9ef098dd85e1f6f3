// The network's table of descriptors, and what each call does to one.
#include <fcntl.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <utility>

#include "exercise/trial.hpp"
#include "network.hpp"

namespace sim {

static std::string name_of_error(ssize_t error) {
  for (const auto& [number, name] : {std::pair{EWOULDBLOCK, "EWOULDBLOCK"},
                                     {ECONNRESET, "ECONNRESET"},
                                     {ECONNABORTED, "ECONNABORTED"},
                                     {EPIPE, "EPIPE"},
                                     {EMFILE, "EMFILE"},
                                     {ENFILE, "ENFILE"},
                                     {EINVAL, "EINVAL"}}) {
    if (number == error) return name;
  }
  return "errno " + std::to_string(error);
}

static std::string as_written(const char* call, int fd) {
  return call + ('(' + std::to_string(fd)) + ')';
}

static bool is_sigpipe_fatal() {
  struct sigaction action {};
  ::sigaction(SIGPIPE, nullptr, &action);
  return action.sa_handler == SIG_DFL;
}

Network::Connection Network::connection(std::string name) {
  Peer& peer = peers_.emplace_back(*this, std::move(name));
  return {net::Descriptor{open(&peer)}, peer};
}

net::Descriptor Network::listen() {
  return net::Descriptor{open(nullptr)};
}

Peer& Network::connect(std::string name) {
  Peer& peer = peers_.emplace_back(*this, std::move(name));
  peer.does("connects");
  unaccepted_.push_back(&peer);
  return peer;
}

void Network::false_alarm_at_listener() {
  tell("a false alarm: poll will say that the listener is ready");
  listener_has_false_alarm_ = true;
}

void Network::fail_accepts(int error) {
  if (std::exchange(accept_error_, error) == error) return;
  tell(error == 0 ? "accept can succeed again" : "accept will fail with " + name_of_error(error));
}

std::vector<int> Network::open_descriptors() const {
  std::vector<int> numbers;
  for (int i = 0; i < std::ssize(sockets_); ++i) {
    if (sockets_[i]) numbers.push_back(first_number + i);
  }
  return numbers;
}

int Network::open(Peer* peer) {
  auto place = std::find(sockets_.begin(), sockets_.end(), std::nullopt);
  if (place == sockets_.end()) place = sockets_.emplace(place);
  *place = Socket{peer};
  const int fd = first_number + static_cast<int>(place - sockets_.begin());
  if (peer != nullptr) peer->fd_ = fd;
  return fd;
}

Network::Socket& Network::socket(const char* call, int fd) {
  std::optional<Socket>& found = sockets_[fd - first_number];
  if (found) return *found;
  check::fail_and_say_where("It calls " + as_written(call, fd) +
                            ", but that descriptor has been closed. In a busier program,\nthe "
                            "number would by now be another client's.");
}

Peer& Network::peer_of(const char* call, int fd) {
  if (Peer* const peer = socket(call, fd).peer) return *peer;
  check::fail_and_say_where("It calls " + as_written(call, fd) + ", but that is the listener.");
}

// Tells of a call, judges it, and turns its result into the system's.
ssize_t Network::conclude(const char* call, int fd, int flags, ssize_t result,
                          std::string_view bytes) {
  if (result == -EWOULDBLOCK && socket(call, fd).blocks && (flags & MSG_DONTWAIT) == 0) {
    check::fail_and_say_where(as_written(call, fd) +
                              " blocks, and holds up every task. That socket has not been made\n"
                              "non-blocking, and poll's word that it is ready is only a hint.");
  }
  if (tells()) {
    const Peer* const peer = socket(call, fd).peer;
    const std::string outcome = result < 0      ? "fails with " + name_of_error(-result)
                                : bytes.empty() ? "gives " + std::to_string(result)
                                                : "moves " + excerpt(bytes);
    tell("  " + as_written(call, fd) + (peer ? ", for " + peer->name() + ", " : " ") + outcome);
  }
  if (result > 0) {
    vain_wakes_ = vain_calls_ = 0;
  } else if (++vain_calls_ > 1000) {
    check::fail_and_say_where("It is spinning: it has called " + as_written(call, fd) +
                              " 1,000 times in vain, and not gone back to the loop.");
  }
  if (result < 0) errno = static_cast<int>(-result);
  return std::max<ssize_t>(result, -1);
}

int Network::accept(int fd) {
  int result = -EWOULDBLOCK;
  if (socket("accept", fd).peer != nullptr) {
    result = -EINVAL;
  } else if (accept_error_ != 0) {
    result = -accept_error_;
  } else if (!unaccepted_.empty()) {
    Peer& peer = *unaccepted_.front();
    unaccepted_.pop_front();
    result = peer.is_broken_ && peer.aborts_accept ? -ECONNABORTED : open(&peer);
  }
  return static_cast<int>(conclude("accept", fd, 0, result));
}

ssize_t Network::receive(const char* call, int fd, std::span<char> buffer, int flags) {
  const ssize_t result = peer_of(call, fd).read(buffer, (flags & MSG_PEEK) != 0);
  return conclude(call, fd, flags, result,
                  {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(result, 0))});
}

ssize_t Network::send(const char* call, int fd, std::string_view bytes, int flags) {
  ssize_t result = peer_of(call, fd).write(bytes);
  const Socket& ours = socket(call, fd);
  if (result == -EPIPE && (flags & MSG_NOSIGNAL) == 0 && ours.raises_sigpipe &&
      is_sigpipe_fatal()) {
    check::fail_and_say_where("SIGPIPE kills it in " + as_written(call, fd) +
                              ", since the other end has gone. With MSG_NOSIGNAL,\nsend() returns "
                              "an error instead.");
  }
  const bool waits_for_room = ours.blocks && (flags & MSG_DONTWAIT) == 0;
  if (waits_for_room && result >= 0 && result < std::ssize(bytes)) result = -EWOULDBLOCK;
  return conclude(call, fd, flags, result, bytes.substr(0, std::max<ssize_t>(result, 0)));
}

int Network::shutdown(int fd, int how) {
  Peer& peer = peer_of("shutdown", fd);
  peer.is_shut_for_reading_ |= how != SHUT_WR;
  peer.is_shut_for_writing_ |= how != SHUT_RD;
  return static_cast<int>(conclude("shutdown", fd, 0, 0));
}

int Network::close(int fd) {
  Peer* const peer = socket("close", fd).peer;
  if (tells()) tell("  " + as_written("close", fd) + (peer ? ", for " + peer->name() : ""));
  if (peer != nullptr) peer->is_closed_by_answer_ = true;
  sockets_[fd - first_number].reset();
  vain_wakes_ = vain_calls_ = 0;
  return 0;
}

int Network::fcntl(int fd, int command, int argument) {
  Socket& ours = socket("fcntl", fd);
  if (command == F_SETFL) ours.blocks = (argument & O_NONBLOCK) == 0;
  return command == F_GETFL ? O_RDWR | (ours.blocks ? 0 : O_NONBLOCK) : 0;
}

int Network::take_error(int fd) {
  Peer* const peer = socket("getsockopt", fd).peer;
  return peer != nullptr ? std::exchange(peer->error_, 0) : 0;
}

void Network::forgo_sigpipe(int fd) {
  socket("setsockopt", fd).raises_sigpipe = false;
}

}  // namespace sim
