// The far end of a pretend connection, which a check works, and the bytes on their way.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace unblock_checks {

class Kernel;

class Peer {
 public:
  Peer(Kernel& kernel, std::string name) : kernel_{kernel}, name_{std::move(name)} {}
  Peer(const Peer&) = delete;

  // What it can do. Each is told in the story.
  void send(std::string_view bytes);
  void flood();   // From now on it has always sent more: 'x' after 'x'.
  void finish();  // It will send no more, but still reads.
  void close();   // As finish(), but bytes that reach it are answered with a reset.
  void reset();   // Whatever is on its way is lost.
  void stall();   // Otherwise it reads all that there is, at each poll.
  void resume();
  void false_alarm();  // The next poll says that the socket is ready, whether it is or not.

  std::size_t room = 65536;              // For bytes that the answer has sent, and it has not read.
  std::size_t most_per_read = SIZE_MAX;  // The answer's reads get no more than this,
  std::size_t most_per_write = SIZE_MAX;  // and its writes take no more.
  // After an early reset, the BSDs' accept fails with ECONNABORTED. Linux's gives a dead socket.
  bool aborts_accept = true;

  const std::string& name() const { return name_; }
  int fd() const { return fd_; }  // The number that the answer's end has or had; or -1.
  // What it has read, or will unless it stalls or goes. A check may clear it.
  std::string& received() { return received_; }
  const std::string& received() const { return received_; }
  std::size_t bytes_read_by_answer() const { return bytes_read_; }
  std::size_t bytes_sent_by_answer() const { return bytes_written_; }
  std::size_t bytes_unread_by_answer() const { return incoming_.size(); }
  std::size_t bytes_ready_for_answer() const;  // As FIONREAD would say.
  bool is_closed_by_answer() const { return is_closed_by_answer_; }
  bool is_broken() const { return is_broken_; }  // By a reset.
  bool is_stalled() const { return is_stalled_; }
  // What SO_ERROR gives, once.
  int take_error() { return std::exchange(error_, 0); }

 private:
  friend Kernel;

  // The answer's end. A failure is minus its errno.
  ssize_t read(std::span<char> buffer, bool peeks);
  ssize_t write(std::string_view bytes);
  int events() const;
  void break_connection(int error);
  void does(std::string_view what);

  Kernel& kernel_;
  std::string name_;
  int fd_ = -1;
  std::string incoming_;
  std::string received_;
  std::size_t in_flight_ = 0;
  std::size_t bytes_read_ = 0;
  std::size_t bytes_written_ = 0;
  int error_ = 0;  // For the answer's next call.
  bool is_flooding_ = false;
  bool has_finished_ = false;
  bool has_closed_ = false;
  bool is_broken_ = false;
  bool is_stalled_ = false;
  bool has_false_alarm_ = false;
  bool is_shut_for_reading_ = false;
  bool is_shut_for_writing_ = false;
  bool is_closed_by_answer_ = false;
};

}  // namespace unblock_checks
