// Clients who act out a plan on the pretend kernel, while the invariants judge the server.
#pragma once

#include <array>

#include "chat/invariants.hpp"
#include "chat/plan.hpp"

namespace unblock_checks {

// After the plan, all read again and the server is judged. Then it is asked to stop.
class Crowd {
 public:
  Crowd(Kernel& kernel, Plan plan);
  Crowd(const Crowd&) = delete;

  // With what it threw, unless that was Stopped.
  void note_end_of_server(const std::optional<std::string>& error);

 private:
  static constexpr std::array names{"Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy"};

  struct Member {
    Guest* guest = nullptr;
    std::string unsaid;  // The rest of a line.
    bool has_said_too_much = false;
  };

  void await_next();
  Clock::duration delay_before(const Event& event) const;
  void perform(const Event& event);
  void perform_as(Member& member, const Event& event);
  static std::string new_line(Guest& guest, std::size_t size);
  void stop_the_server();

  Kernel& kernel_;
  Plan plan_;
  std::size_t next_ = 0;
  const Limits& limits_ = chat_server.crowd_limits;
  Invariants invariants_{kernel_, limits_};
  std::array<Member, names.size()> members_;
  bool is_stopping_ = false;
  bool has_server_ended_ = false;
};

}  // namespace unblock_checks
