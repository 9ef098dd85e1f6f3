// Wrong on purpose: it takes one read for one message.
#include <iostream>

#include "newsroom/newsroom.hpp"
#include "socket.hpp"

int main() {
  const newsroom::Newsroom newsroom;
  Socket socket{net::look_up({"127.0.0.1", newsroom.port()})};
  socket.send_all("GET /aurora?delay=1000 HTTP/1.0\r\n\r\n");
  const std::string reply = socket.receive_some();

  std::cout << "the reply is " << reply.size() << " bytes, and "
            << (reply.find("</rss>") == std::string::npos ? "stops in mid-feed\n" : "is whole\n");
}
