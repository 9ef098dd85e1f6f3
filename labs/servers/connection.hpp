// One client of a loop: what blocking.cpp keeps on a stack, kept in an object.
#pragma once

#include "coroutines/task.hpp"
#include "net/descriptor.hpp"
#include "reactor.hpp"
#include "request.hpp"

class LoopServer;

class Connection {
 public:
  // It asks the server to destroy it, which drops any work that is in hand.
  Connection(LoopServer& server, net::Descriptor client);
  ~Connection();

  // Closes after the request in hand, or now if there is none.
  void finish_up();

 private:
  void on_ready();
  void advance();
  void begin(const Request& request);
  Task<> reply_when_done(Task<Reply> work);
  void add_reply(const Reply& reply);
  void want(std::optional<Interest> interest);
  void check_deadline();
  void close();

  LoopServer& server_;
  Reactor& reactor_;
  net::Descriptor client_;
  std::optional<Interest> interest_;
  std::string input_;
  std::string output_;
  bool is_last_ = false;      // No request is taken after the present one.
  bool was_refused_ = false;  // So the rest of the input is to be read, and thrown away.
  bool is_finishing_ = false;
  Clock::time_point deadline_;
  TimerId timer_;
  TimerId wake_;
  std::optional<Task<>> work_;
};
