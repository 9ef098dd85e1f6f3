// A stand-in for any work that needs the processor.
#pragma once

#include <functional>

// Slow on purpose. Every few milliseconds it asks `is_wanted`, and throws if it is not.
long fibonacci(int n, const std::function<bool()>& is_wanted);
