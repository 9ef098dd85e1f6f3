// Where Boost.Context gets a fiber's stack from, and hands it back to.
#pragma once

#include <boost/context/protected_fixedsize_stack.hpp>
#include <vector>

// Below each stack is a page that may not be touched, so an overflow crashes and corrupts nothing.
// To map, guard and unmap one takes three system calls, so a spare one is kept for the next fiber.
// Only the end of the process unmaps them, so run fibers on a thread that lasts as long.
class GuardedStacks {
 public:
  using Stack = boost::context::stack_context;
  static constexpr std::size_t size = std::size_t{512} << 10;

  static Stack allocate() {
    if (spare_.empty()) return boost::context::protected_fixedsize_stack{size}.allocate();
    const Stack stack = spare_.back();
    spare_.pop_back();
    return stack;
  }

  static void deallocate(const Stack& stack) { spare_.push_back(stack); }

 private:
  static inline thread_local std::vector<Stack> spare_;
};
