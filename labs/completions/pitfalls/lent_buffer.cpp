// Wrong on purpose: it gives up on a receive as a reactor may, by closing the socket and leaving.
#include <liburing.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <iostream>
#include <string>

static void wait_briefly(io_uring& ring) {
  __kernel_timespec timeout{0, 50'000'000};
  io_uring_cqe* completion = nullptr;
  io_uring_submit_and_wait_timeout(&ring, &completion, 1, &timeout, nullptr);
}

static void ask_and_give_up(io_uring& ring, int socket) {
  std::string buffer(32, ' ');
  io_uring_prep_recv(io_uring_get_sqe(&ring), socket, buffer.data(), buffer.size(), 0);
  wait_briefly(ring);
  ::close(socket);  // Nothing came in time.
}

int main() {
  io_uring ring{};
  if (io_uring_queue_init(8, &ring, 0) < 0) {
    std::cerr << "this system refuses io_uring\n";
    return 1;
  }
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) return 1;
  const auto [ours, agency] = ends;

  ask_and_give_up(ring, ours);
  const std::string headline = "Comet will miss Earth by a mile!";
  std::cout << "before: " << headline << '\n';
  ::send(agency, "HTTP/1.1 200 OK", 15, MSG_NOSIGNAL);  // The late answer.
  wait_briefly(ring);
  std::cout << "after:  " << headline << '\n';
  io_uring_queue_exit(&ring);
}
