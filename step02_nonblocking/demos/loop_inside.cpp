// The socket no longer blocks, but the loop is still inside fetch(): as slow, and at full CPU.
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>

static void check(bool worked, const char* call) {
  if (worked) return;
  std::perror(call);
  std::exit(1);
}

static int ask(int port, const std::string& agency) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  const int fd = socket(AF_INET, SOCK_STREAM, 0);
  check(fd >= 0, "socket");
  check(connect(fd, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0, "connect");

  const std::string request = "GET /" + agency + " HTTP/1.0\r\n\r\n";
  check(send(fd, request.data(), request.size(), 0) == std::ssize(request), "send");
  check(fcntl(fd, F_SETFL, O_NONBLOCK) == 0, "fcntl");
  return fd;
}

static std::string fetch(int port, const std::string& agency) {
  const int fd = ask(port, agency);
  std::string reply;
  char buffer[4096];
  while (true) {
    const ssize_t count = recv(fd, buffer, sizeof buffer, 0);  // Returns at once.
    if (count == 0) break;                                     // The server has closed its end.
    if (count < 0 && errno == EWOULDBLOCK) continue;           // Nothing yet.
    check(count > 0, "recv");
    reply.append(buffer, count);
  }
  close(fd);
  return reply;
}

int main(int argc, char** argv) {
  const int port = argc > 1 ? std::stoi(argv[1]) : 8080;  // Where `unblock newsroom` is.
  const auto start = std::chrono::steady_clock::now();
  for (const char* agency : {"aurora", "beacon", "comet"}) {
    std::printf("%s: %zu bytes\n", agency, fetch(port, agency).size());
  }
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  std::printf("wall time %.2f s, CPU time %.2f s\n", wall.count(),
              static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}
