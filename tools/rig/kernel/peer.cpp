// Where systems differ, this does what is hardest on a program.
#include "kernel/peer.hpp"

#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "kernel/kernel.hpp"
#include "kernel/words.hpp"

namespace unblock_checks {

void Peer::does(std::string_view what) {
  if (kernel_.narrates()) kernel_.tell(name_ + ' ' + std::string{what});
}

void Peer::send(std::string_view bytes) {
  if (has_finished_ || is_broken_) return;
  if (kernel_.narrates()) does("sends " + excerpt(bytes));
  incoming_ += bytes;
}

void Peer::flood() {
  does("begins to send without end");
  is_flooding_ = true;
}

void Peer::finish() {
  does("has no more to send, and says so");
  has_finished_ = true;
}

void Peer::close() {
  does("closes the connection");
  has_finished_ = has_closed_ = true;
}

void Peer::reset() {
  does("resets the connection");
  incoming_.clear();
  break_connection(ECONNRESET);
}

void Peer::stall() {
  if (!std::exchange(is_stalled_, true)) does("stops reading");
}

void Peer::resume() {
  if (std::exchange(is_stalled_, false)) does("reads again");
}

void Peer::false_alarm() {
  does("causes a false alarm: poll will say that the socket is ready");
  has_false_alarm_ = true;
}

void Peer::break_connection(int error) {
  if (!std::exchange(is_broken_, true)) error_ = error;
}

std::size_t Peer::bytes_ready_for_answer() const {
  return is_flooding_ && incoming_.empty() ? 1 : incoming_.size();
}

ssize_t Peer::read(std::span<char> buffer, bool peeks) {
  const std::size_t most = std::min(buffer.size(), most_per_read);
  if (is_flooding_ && !has_finished_ && !is_broken_ && bytes_unread_by_answer() == 0) {
    incoming_.assign(most, 'x');
  }
  const std::size_t count = incoming_.copy(buffer.data(), most);
  if (!peeks) {
    incoming_.erase(0, count);
    if (incoming_.empty()) incoming_.shrink_to_fit();  // Some checks weigh the heap.
    bytes_read_ += count;
  }
  if (count > 0 || buffer.empty()) return static_cast<ssize_t>(count);
  if (error_ != 0) return -take_error();
  return has_finished_ || is_broken_ || is_shut_for_reading_ ? 0 : -EWOULDBLOCK;
}

ssize_t Peer::write(std::string_view bytes) {
  if (error_ != 0) return -take_error();
  if (is_broken_ || is_shut_for_writing_) return -EPIPE;
  if (bytes.empty()) return 0;
  if (has_closed_) {  // This call cannot know yet.
    break_connection(EPIPE);
    return static_cast<ssize_t>(std::min({bytes.size(), most_per_write, room}));
  }
  if (in_flight_ >= room) return -EWOULDBLOCK;
  const std::size_t count = std::min({bytes.size(), most_per_write, room - in_flight_});
  received_ += bytes.substr(0, count);
  in_flight_ += count;
  bytes_written_ += count;
  return static_cast<ssize_t>(count);
}

int Peer::events() const {
  if (is_broken_) return POLLIN | POLLOUT | POLLHUP | (error_ != 0 ? POLLERR : 0);
  const bool has_ended = has_finished_ || is_shut_for_reading_;
  int events = has_ended && is_shut_for_writing_ ? POLLHUP : 0;
  if (has_ended || is_flooding_ || bytes_unread_by_answer() > 0) events |= POLLIN;
  if (has_closed_ || is_shut_for_writing_ || in_flight_ < room) events |= POLLOUT;
  return has_false_alarm_ ? events | POLLIN | POLLOUT : events;
}

}  // namespace unblock_checks
