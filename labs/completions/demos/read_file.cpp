// Offers one ordinary file, this program's own, first to epoll and then to a ring.
#include <fcntl.h>
#include <sys/epoll.h>

#include <array>
#include <iostream>
#include <string>
#include <system_error>

#include "completions/ring.hpp"
#include "net/descriptor.hpp"
#include "shared/tasks.hpp"

static Task<std::string> read_file(Ring& ring, int fd) {
  std::string content;
  std::array<char, 65536> buffer;
  const auto request = [&](Entry entry) {
    io_uring_prep_read(entry, fd, buffer.data(), buffer.size(), content.size());
  };
  while (true) {
    const int count = co_await Operation{ring, request};
    if (count < 0) throw std::system_error{-count, std::generic_category(), "read"};
    if (count == 0) co_return content;
    content.append(buffer.data(), count);
  }
}

int main() try {
  const net::Descriptor file{::open("/proc/self/exe", O_RDONLY)};

  const net::Descriptor epoll{::epoll_create1(0)};
  epoll_event wanted{EPOLLIN, {}};
  const int error = ::epoll_ctl(epoll.get(), EPOLL_CTL_ADD, file.get(), &wanted) == 0 ? 0 : errno;
  std::cout << "epoll:    " << std::generic_category().message(error) << '\n';

  Ring ring;
  const std::string content = run_task(ring.reactor(), read_file(ring, file.get()));
  std::cout << "the ring: read " << content.size() << " bytes\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
