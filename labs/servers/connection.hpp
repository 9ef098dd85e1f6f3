// One client of a loop: what blocking.cpp keeps on a stack, kept in an object.
#pragma once

#include <map>

#include "responder.hpp"

class Connection {
 public:
  // All that a connection needs from outside. Those of one loop share it.
  struct Setting {
    Reactor& reactor;
    Clock::duration timeout;  // To send a whole request, or to take a whole reply.
    Responder& responder;
    std::map<int, Connection>& all;  // By descriptor. A connection ends by erasing itself.
  };

  Connection(const Setting& setting, net::Descriptor client);
  // Drops any work that is in hand.
  ~Connection();

  // Ends after the request in hand, or now if there is none.
  void finish_up();

 private:
  enum class State { reading, working, writing, draining };

  void on_ready();
  void advance();
  void advance_next_turn();
  void begin(const Request& request);
  void add_line(const std::string& line);
  Task<> reply_when_done(Task<Reply> work);
  void set_reply(const Reply& reply);
  void after_reply();
  void want(std::optional<Interest> interest);
  void check_deadline();
  void end();

  const Setting& setting_;
  Reactor& reactor_;
  net::Descriptor client_;
  State state_ = State::reading;
  std::optional<Interest> interest_;
  std::string input_;
  Output output_;
  bool was_refused_ = false;
  bool is_finishing_ = false;
  Clock::time_point deadline_;
  TimerId timer_;
  TimerId wake_;
  std::optional<Task<>> work_;
};
