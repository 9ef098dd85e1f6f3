// What happens to an error that nobody has asked about.
#include "promise.hpp"

#include <iostream>

#include "terminal/text.hpp"

static void print(const std::exception_ptr& error) {
  try {
    std::rethrow_exception(error);
  } catch (const std::exception& known) {
    std::cerr << "unhandled rejection: " << terminal::printable(known.what()) << '\n';
  } catch (...) {
    std::cerr << "unhandled rejection\n";
  }
}

std::function<void(const std::exception_ptr&)> on_unhandled_rejection = print;
