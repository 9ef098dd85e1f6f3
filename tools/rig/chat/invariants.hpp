// What must be true of a chat room whatever its clients do. It sees only the network: which bytes
// the server has read and sent, and which sockets it has closed.
#pragma once

#include <deque>
#include <set>

#include "chat/plan.hpp"

namespace unblock_checks {

struct Guest;

struct SpokenLine {
  std::string text;
  std::size_t end;  // Its offset in all that its speaker sends.
  Clock::duration read_at{};
  std::set<const Guest*> may_reach = {};
  std::set<const Guest*> must_reach = {};  // Those who had been greeted when the server read it.
  std::set<const Guest*> has_reached = {};
};

struct Guest {
  Peer& peer;
  std::vector<SpokenLine> lines = {};  // The last may be only partly sent.
  bool has_left = false;

  // As of the last poll.
  bool is_accepted = false;
  bool is_greeted = false;
  bool is_dropped = false;
  Clock::duration heard_at{};
  Clock::duration was_late_at = Clock::duration::min();  // Its bytes came just as its time was up.
  std::size_t bytes_read = 0;
  std::size_t lines_read = 0;
  std::size_t bytes_sent = 0;
  std::size_t bytes_judged = 0;
  std::size_t bytes_due = chat_server.greeting.size();  // At most, over its whole life.
  bool has_been_slow = false;
  bool was_cut_off = false;  // So its last lines may be lost with it.
};

class Invariants {
 public:
  Invariants(Kernel& kernel, const Limits& limits) : kernel_{kernel}, limits_{limits} {}

  Guest& add(Peer& peer) { return guests_.emplace_back(Guest{peer}); }
  const std::deque<Guest>& guests() const { return guests_; }

  // After each turn: nothing wrong has been done.
  void judge_turn(bool is_stopping);
  // When the server has had time enough: nothing has been left undone.
  void judge_when_settled() const;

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

  Kernel& kernel_;
  Limits limits_;
  std::deque<Guest> guests_;
};

}  // namespace unblock_checks
