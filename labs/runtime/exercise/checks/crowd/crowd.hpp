// Clients who act out a plan on the pretend network, while the invariants judge the server.
#pragma once

#include <array>

#include "invariants.hpp"
#include "plan.hpp"

namespace sim {

// After the plan, all read again and the server is judged. Then the bell is rung, to stop it.
class Crowd {
 public:
  Crowd(Network& network, Plan plan);
  Crowd(const Crowd&) = delete;

  // With what it threw, unless that was Stopped.
  void note_end_of_server(const std::optional<std::string>& error);

 private:
  struct Member {
    Guest* guest = nullptr;
    std::string unsaid;  // The rest of a line.
    bool has_rambled = false;
  };

  void await_next();
  Duration delay_before(const Event& event) const;
  void perform(const Event& event);
  void perform_as(Member& member, const Event& event);
  static std::string new_line(Guest& guest, std::size_t size);
  void stop_the_server();

  Network& network_;
  Plan plan_;
  std::size_t next_ = 0;
  Invariants invariants_{network_, small_limits};
  std::array<Member, most_clients> members_;
  bool is_stopping_ = false;
  bool has_server_ended_ = false;
};

}  // namespace sim
