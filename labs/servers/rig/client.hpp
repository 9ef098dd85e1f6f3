// An HTTP client that blocks, and keeps its connection.
#pragma once

#include "testing/server.hpp"

struct HttpReply {
  int status = 0;  // 0 if the server closed, or said nothing for 20 s.
  std::string head;
  std::string body;
};

class Client : public rig::Peer {
 public:
  explicit Client(std::uint16_t port);

  void ask(const std::string& target);
  HttpReply reply();
  HttpReply get(const std::string& target);
  // The id of the process that serves this connection.
  int served_by();
  // Whether anything comes, or the server closes, within that time.
  bool hears_within(int milliseconds);
};
