// What a request asks for. The slow kinds of work are left to the model.
#pragma once

#include <functional>
#include <variant>

#include "request.hpp"

struct Compute {
  int n;
};

struct Search {
  std::string topic;
  bool is_preview = false;  // It waits only briefly for each agency, and is not recorded.
  bool is_live = false;     // Each answer is sent on as it comes.
};

std::variant<Reply, Compute, Search> route(const Request& request);

// Slow on purpose, to stand for any work that needs the processor. Every few milliseconds it asks
// `is_wanted`, and throws if it is not.
long fibonacci(int n, const std::function<bool()>& is_wanted);

Reply computed(long number);
Reply found(std::string json);
// For a full queue, or no descriptor to be had.
Reply unavailable(const std::exception& cause);
