// A process's memory, as Linux reports it.
#pragma once

#include <fstream>
#include <string>

namespace bench {

// One of the fields of a file under /proc, such as VmRSS, or VmHWM for its peak.
inline double memory_kib(const std::string& field, const std::string& file = "/proc/self/status") {
  std::ifstream in{file};
  for (std::string word; in >> word;) {
    if (double kib = 0; word == field + ":" && in >> kib) return kib;
  }
  throw std::runtime_error{file + " has no " + field};
}

}  // namespace bench
