// What must be true of a chat room whatever its clients do. It sees only the network: which bytes
// the server has read and sent, and which sockets it has closed.
#pragma once

#include <deque>
#include <set>

#include "../network/network.hpp"
#include "chat_limits.hpp"

namespace sim {

struct Guest;

struct Line {
  std::string text;
  std::size_t end;  // Its place in all that its speaker sends.
  Duration read_at{};
  std::set<const Guest*> may_reach = {};
  std::set<const Guest*> must_reach = {};  // Those who had been greeted when the server read it.
  std::set<const Guest*> has_reached = {};
};

struct Guest {
  Peer& peer;
  std::vector<Line> lines = {};  // The last may be only partly sent.
  bool has_left = false;

  // As of the last poll.
  bool is_accepted = false;
  bool is_greeted = false;
  bool is_dropped = false;
  Duration heard_at{};
  Duration was_late_at = Duration::min();  // Its bytes came just as its time was up.
  std::size_t bytes_read = 0;
  std::size_t lines_read = 0;
  std::size_t bytes_sent = 0;
  std::size_t bytes_judged = 0;
  std::size_t bytes_due = chat_greeting.size();  // At most, over its whole life.
  bool has_been_slow = false;
  bool was_cut_off = false;  // So its last lines may be lost with it.
};

class Invariants {
 public:
  Invariants(Network& network, const ChatLimits& limits) : network_{network}, limits_{limits} {}

  Guest& add(Peer& peer) { return guests_.emplace_back(Guest{peer}); }
  const std::deque<Guest>& guests() const { return guests_; }

  // After each turn: nothing wrong has been done.
  void judge_turn(bool is_stopping);
  // When the server has had time enough: nothing has been left undone.
  void judge_at_ease() const;

 private:
  void note_arrival(Guest& guest);
  void note_reading(Guest& speaker);
  void judge_bytes(Guest& guest);
  void judge_line(Guest& guest, std::string_view text);
  void judge_drop(Guest& guest, bool is_stopping);
  void judge_presence(const Guest& guest) const;
  void judge_delivery(const Guest& guest) const;
  bool is_out_of_time(const Guest& guest) const;
  std::size_t bytes_read_of_long_line(const Guest& guest) const;

  Network& network_;
  ChatLimits limits_;
  std::deque<Guest> guests_;
};

}  // namespace sim
