// Makes a program fail if what it prints is lost.
#pragma once

#include <string>

namespace app {

// From now on, a standard stream that is closed stays unwritable, and the program ends with status
// 1 if any of its standard output is lost. Call it before opening any descriptor.
void guard_standard_streams(const std::string& program);

}  // namespace app
