// Your loop, as a runtime was promised it.
#pragma once

#include <optional>
#include <utility>

#include "my_loop/system_headers.hpp"
#include "my_loop/task.hpp"

namespace my_loop {  // So that the loop and the runtime may each have a class of the same name.
#include "my_loop/mine.hpp"
}

// A runtime may cancel a TimerId{}, which must not be taken for your loop's first timer.
using TimerId = std::optional<decltype(std::declval<my_loop::Reactor&>().after({}, {}))>;

struct Reactor : my_loop::Reactor {
  void cancel(TimerId id) {
    if (id) my_loop::Reactor::cancel(*id);
  }
};
