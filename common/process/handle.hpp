// The owner of a child process, and the only way in which the course sends a signal.
#pragma once

#include <sys/resource.h>
#include <sys/types.h>

#include <atomic>

namespace process {

// A child's id is its own until it is reaped. After that the system may give the id to anyone, so
// from then on a Handle sends nothing. Nothing else may reap the child.
class Handle {
 public:
  // Throws std::invalid_argument for an id under 2. To the kernel, 0 means our own group, and -1,
  // which is also 1 negated, every process that the user has.
  explicit Handle(pid_t child);
  Handle(Handle&& other) noexcept : id_{other.id_.exchange(0)} {}
  // Kills and reaps a child that has not been reaped.
  ~Handle();

  bool is_reaped() const { return id_ == 0; }
  // For messages. Throws std::logic_error once it has been reaped.
  pid_t id() const;

  // A signal handler may call these two.
  void signal(int number) const noexcept;
  // For a child that leads a process group: reaches all that it has started too, even after its own
  // end.
  void signal_group(int number) const noexcept;
  // For an id that came from elsewhere. Throws std::invalid_argument unless it is the child's own,
  // or that of one of its children.
  void signal_member(pid_t member, int number) const;

  // Does not wait, and leaves a child that has ended as a zombie.
  bool has_ended() const;
  // The same, but it waits, until the end or until a signal interrupts it.
  bool wait_for_end() const;
  // Waits for its end, and returns the status that waitpid() gives.
  int reap(rusage* usage = nullptr);

 private:
  std::atomic<pid_t> id_;  // 0 once it has been reaped.
};

}  // namespace process
