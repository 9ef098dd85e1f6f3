// Tells the machine's faults from an answer's.
#pragma once

#include "course.hpp"

namespace judge {

// Why no answer can be judged here, such as a full disk. Empty if nothing is known to be wrong.
// `said` is what the tools said of a failure. Words that are in the answer's `text` prove nothing.
std::string machine_fault(const std::string& said = "", const std::string& text = "");

// How often this process has been suspended, as by Ctrl-Z, since the first call.
int times_suspended();

}  // namespace judge
