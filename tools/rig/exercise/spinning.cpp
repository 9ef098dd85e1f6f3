// The checks' own recv() stands in front of the system's.
#include "exercise/spinning.hpp"

#include <sys/socket.h>

#include <atomic>
#include <cerrno>
#include <cstdint>

static std::atomic<int> empty_read_count = 0;
static std::atomic<int> count_at_last_turn = -1;

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" ssize_t recv(int fd, void* buffer, std::size_t size, int flags) {
  const ssize_t count = ::recvfrom(fd, buffer, size, flags, nullptr, nullptr);
  if (count >= 0 || errno != EWOULDBLOCK) return count;
  expect_a_level_stack();
  if (++empty_read_count > count_at_last_turn + 1000 && count_at_last_turn >= 0) {
    check::fail_and_say_where(
        "It read a thousand times, found nothing, and still let no other task run.\n"
        "Do a little, and go to the back of the queue.");
  }
  return count;
}

inline namespace unblock_helpers {

int empty_reads() {
  return empty_read_count;
}

void expect_a_level_stack() {
  static thread_local std::uintptr_t deepest = UINTPTR_MAX;
  static thread_local int records = 0;
  const auto here = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
  if (here >= deepest) return;
  deepest = here;
  if (++records < 50) return;
  check::fail(
      "The stack grows with each round, so a function is calling itself. The real program makes\n"
      "a million rounds a second, and would run out of stack. Use a loop.");
}

rig::Server::Script keeps_it_waiting(const std::string& reply) {
  return [reply](rig::Peer& peer) {
    peer.read_request();
    // An answer that reads seldom is not wrong, so it gets its reply in the end.
    const int enough = empty_reads() + 200;
    rig::eventually([&] { return empty_reads() >= enough; }, std::chrono::seconds{1});
    peer.send(reply);
  };
}

void note_a_turn() {
  count_at_last_turn = empty_reads();
}

}  // namespace unblock_helpers
