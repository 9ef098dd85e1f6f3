// Wrong on purpose: it takes a close for success.
#include <iostream>

#include "newsroom/newsroom.hpp"
#include "socket.hpp"

int main() {
  const newsroom::Newsroom newsroom;
  Socket socket{net::look_up({"127.0.0.1", newsroom.port()})};
  socket.send_all("GET /aurora?fault=cut_short HTTP/1.0\r\n\r\n");
  std::string reply;
  for (std::string bytes; !(bytes = socket.receive_some()).empty();) reply += bytes;

  std::cout << "no call failed, and the feed "
            << (reply.find("</rss>") == std::string::npos ? "has no end\n" : "is whole\n");
}
