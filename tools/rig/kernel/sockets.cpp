// The kernel's table of sockets, and what each call does to one.
#include <pthread.h>
#include <sys/socket.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <utility>

#include "exercise/trial.hpp"
#include "kernel/kernel.hpp"
#include "kernel/words.hpp"

namespace unblock_checks {

static std::string as_written(const char* call, int fd) {
  return call + ('(' + std::to_string(fd)) + ')';
}

static bool is_sigpipe_fatal() {
  struct sigaction action {};
  ::sigaction(SIGPIPE, nullptr, &action);
  sigset_t blocked;
  ::pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  return action.sa_handler == SIG_DFL && sigismember(&blocked, SIGPIPE) == 0;
}

Kernel* Kernel::owner_of(int fd) {
  Kernel* const kernel = current();
  if (kernel == nullptr || fd < first_socket) return nullptr;
  return fd - first_socket < std::ssize(kernel->sockets_) ? kernel : nullptr;
}

Kernel::Connection Kernel::connection(std::string name) {
  Peer& peer = peers_.emplace_back(*this, std::move(name));
  return {net::Descriptor{open({.peer = &peer})}, peer};
}

net::Descriptor Kernel::listener() {
  return net::Descriptor{open({.listens = true})};
}

Peer& Kernel::connect(std::string name) {
  Peer& peer = peers_.emplace_back(*this, std::move(name));
  peer.does("connects");
  backlog_.push_back(&peer);
  return peer;
}

void Kernel::false_alarm_at_listener() {
  tell("a false alarm: poll will say that the listener is ready");
  listener_has_false_alarm_ = true;
}

void Kernel::fail_accepts(int error, int times) {
  accepts_to_fail_ = times;
  if (std::exchange(accept_error_, error) == error) return;
  tell(error == 0 ? "accept can succeed again" : "accept will fail with " + name_of_error(error));
}

std::vector<int> Kernel::open_sockets() const {
  std::vector<int> numbers;
  for (int i = 0; i < std::ssize(sockets_); ++i) {
    if (sockets_[i]) numbers.push_back(first_socket + i);
  }
  return numbers;
}

int Kernel::open(const Socket& fresh) {
  auto slot = std::find(sockets_.begin(), sockets_.end(), std::nullopt);
  if (slot == sockets_.end()) slot = sockets_.emplace(slot);
  *slot = fresh;
  const int fd = first_socket + static_cast<int>(slot - sockets_.begin());
  if (fresh.peer != nullptr) fresh.peer->fd_ = fd;
  return fd;
}

Kernel::Socket& Kernel::socket(const char* call, int fd) {
  std::optional<Socket>& found = sockets_[fd - first_socket];
  if (found) return *found;
  check::fail_and_say_where("It calls " + as_written(call, fd) +
                            ", but that descriptor has been closed. In a busier program,\nthe "
                            "number would by now be another client's.");
}

Peer& Kernel::peer_of(const char* call, int fd) {
  if (Peer* const peer = socket(call, fd).peer) return *peer;
  check::fail_and_say_where("It calls " + as_written(call, fd) + ", but that is the listener.");
}

// Tells of a call, judges it, and turns its result into the system's.
ssize_t Kernel::conclude(const char* call, int fd, int flags, ssize_t result,
                         std::string_view bytes) {
  if (result == -EWOULDBLOCK && socket(call, fd).blocks && (flags & MSG_DONTWAIT) == 0) {
    check::fail_and_say_where(
        as_written(call, fd) +
        " blocks, and holds up all other work. That socket has not been made\n"
        "non-blocking, and poll's word that it is ready is only a hint.");
  }
  if (narrates()) {
    const Peer* const peer = socket(call, fd).peer;
    const std::string outcome = result < 0
                                    ? "fails with " + name_of_error(static_cast<int>(-result))
                                : bytes.empty() ? "gives " + std::to_string(result)
                                                : "moves " + excerpt(bytes);
    tell("  " + as_written(call, fd) + (peer ? ", for " + peer->name() + ", " : " ") + outcome);
  }
  if (result > 0) {
    note_progress();
  } else if (++fruitless_calls_ > 1000) {
    check::fail_and_say_where("It is spinning: it has called " + as_written(call, fd) +
                              " 1,000 times in vain, and not gone back to the loop.");
  }
  if (result < 0) errno = static_cast<int>(-result);
  return std::max<ssize_t>(result, -1);
}

int Kernel::accept(int fd) {
  int result = -EWOULDBLOCK;
  const Socket listening = socket("accept", fd);
  if (!listening.listens) {
    result = -EINVAL;
  } else if (accept_error_ != 0 && accepts_to_fail_ > 0) {
    result = -accept_error_;
    --accepts_to_fail_;
    ++failed_accepts_;
  } else if (!backlog_.empty()) {
    Peer& peer = *backlog_.front();
    backlog_.pop_front();
    const bool has_given_up = peer.is_broken_ && peer.aborts_accept;
    result = has_given_up ? -ECONNABORTED : open({.peer = &peer, .address = listening.address});
  }
  return static_cast<int>(conclude("accept", fd, 0, result));
}

ssize_t Kernel::receive(const char* call, int fd, std::span<char> buffer, int flags) {
  const ssize_t result = peer_of(call, fd).read(buffer, (flags & MSG_PEEK) != 0);
  return conclude(call, fd, flags, result,
                  {buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(result, 0))});
}

ssize_t Kernel::send(const char* call, int fd, std::string_view bytes, int flags) {
  const Socket& ours = socket(call, fd);
  if ((flags & MSG_NOSIGNAL) == 0 && ours.raises_sigpipe && is_sigpipe_fatal()) {
    check::fail_and_say_where("It calls " + as_written(call, fd) +
                              " without MSG_NOSIGNAL. Had that peer just gone, SIGPIPE would\nend "
                              "the program. Use send(), with that flag, to get an error instead.");
  }
  ssize_t result = peer_of(call, fd).write(bytes);
  const bool waits_for_room = ours.blocks && (flags & MSG_DONTWAIT) == 0;
  if (waits_for_room && result >= 0 && result < std::ssize(bytes)) result = -EWOULDBLOCK;
  return conclude(call, fd, flags, result, bytes.substr(0, std::max<ssize_t>(result, 0)));
}

int Kernel::shutdown(int fd, int how) {
  Peer& peer = peer_of("shutdown", fd);
  peer.is_shut_for_reading_ |= how != SHUT_WR;
  peer.is_shut_for_writing_ |= how != SHUT_RD;
  return static_cast<int>(conclude("shutdown", fd, 0, 0));
}

int Kernel::close(int fd) {
  Peer* const peer = socket("close", fd).peer;
  if (narrates()) tell("  " + as_written("close", fd) + (peer ? ", for " + peer->name() : ""));
  if (peer != nullptr) peer->is_closed_by_answer_ = true;
  sockets_[fd - first_socket].reset();
  note_progress();
  return 0;
}

}  // namespace unblock_checks
