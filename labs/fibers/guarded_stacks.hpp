// Where Boost.Context gets a fiber's stack from, and hands it back to.
#pragma once

#include <boost/context/protected_fixedsize_stack.hpp>
#include <vector>

// Below each stack is a page that may not be touched, so an overflow crashes and corrupts nothing.
// To map, guard and unmap one takes three system calls, so a thread keeps its spare ones.
class GuardedStacks {
 public:
  using Stack = boost::context::stack_context;
  static constexpr std::size_t size = std::size_t{512} << 10;
  static constexpr std::size_t max_spare = 1024;

  static Stack allocate() {
    std::vector<Stack>& stacks = spare().stacks;
    if (stacks.empty()) return System{size}.allocate();
    const Stack stack = stacks.back();
    stacks.pop_back();
    return stack;
  }

  static void deallocate(Stack& stack) {
    std::vector<Stack>& stacks = spare().stacks;
    stacks.size() < max_spare ? stacks.push_back(stack) : System{size}.deallocate(stack);
  }

 private:
  using System = boost::context::protected_fixedsize_stack;

  struct Spare {
    std::vector<Stack> stacks;
    ~Spare() {
      for (Stack& stack : stacks) System{size}.deallocate(stack);
    }
  };

  static Spare& spare() {
    thread_local Spare instance;
    return instance;
  }
};
