// A process's memory and other figures, as Linux reports it.
#pragma once

#include <fstream>
#include <stdexcept>
#include <string>

namespace process {

// One of the fields of a file under /proc, such as VmRSS, or VmHWM for its peak. Memory is in KiB.
inline double proc_figure(const std::string& field, const std::string& file = "/proc/self/status") {
  std::ifstream in{file};
  for (std::string word; in >> word;) {
    if (double kib = 0; word == field + ":" && in >> kib) return kib;
  }
  throw std::runtime_error{file + " has no " + field};
}

}  // namespace process
