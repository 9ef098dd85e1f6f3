// A real nginx, as one process, in a temporary folder, on a free port of 127.0.0.1.
#pragma once

#include "process/process.hpp"
#include "process/scratch_folder.hpp"

class Nginx {
 public:
  // `site` goes in the http block, with @PORT@ filled in. Throws if nginx cannot start.
  explicit Nginx(std::string site);

  std::uint16_t port() const { return port_; }
  static bool is_installed();

 private:
  process::ScratchFolder folder_;
  std::uint16_t port_;
  std::optional<process::Child> child_;
};
