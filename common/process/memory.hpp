// A process's memory and other figures, as the system reports them.
#pragma once

#include <sys/resource.h>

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

// The most resident memory that this program has had, or 0 if the system will not say. Only the
// program itself can find out: on Linux, rusage's peak starts from that of whoever ran it.
inline double own_peak_mib() {
#ifdef __linux__
  return std::ifstream{"/proc/self/status"} ? proc_figure("VmHWM") / 1024 : 0;
#else
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;  // It is in bytes there.
#endif
  return static_cast<double>(usage.ru_maxrss) / 1024;
#endif
}

}  // namespace process
