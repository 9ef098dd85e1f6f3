// Each step up in n takes 1.6 times as long.
#include "fibonacci.hpp"

#include <stdexcept>

static long slowly(int n) {
  return n < 2 ? n : slowly(n - 1) + slowly(n - 2);
}

long fibonacci(int n, const std::function<bool()>& is_wanted) {
  if (n <= 30) return slowly(n);
  if (!is_wanted()) throw std::runtime_error{"the client has left"};
  return fibonacci(n - 1, is_wanted) + fibonacci(n - 2, is_wanted);
}
