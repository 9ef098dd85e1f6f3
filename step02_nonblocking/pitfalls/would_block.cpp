// Wrong on purpose: it takes "nothing yet" for the end.
#include <iostream>

#include "newsroom/newsroom.hpp"
#include "socket.hpp"

int main() {
  const newsroom::Newsroom newsroom;
  Socket socket{net::look_up({"127.0.0.1", newsroom.port()})};
  while (!socket.check_connected()) continue;
  socket.send_some("GET /aurora?delay=5000 HTTP/1.0\r\n\r\n");

  std::string reply;
  char buffer[4096];
  ssize_t count = 0;
  while ((count = recv(socket.fd(), buffer, sizeof buffer, 0)) > 0) reply.append(buffer, count);

  std::cout << "the reply is " << reply.size() << " bytes\n";
}
