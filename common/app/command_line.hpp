// A command line's options.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/values.hpp"

namespace app {

// The exit status for a wrong command line or input file.
inline constexpr int usage_status = 2;

class CommandLine {
 public:
  // Called for each value, in the order typed. Throws std::invalid_argument to refuse it.
  using Handler = std::function<void(const std::string&)>;

  // Calls guard_standard_streams(), so make it before opening any descriptor.
  CommandLine(std::string program, std::string description);
  CommandLine(const CommandLine&) = delete;

  // A `name` without dashes is a positional argument. If an option is repeated, the last wins.
  void flag(const std::string& name, bool& target, const std::string& help);
  void option(const std::string& name, const std::string& value_name, const std::string& help,
              const Handler& handle);
  void choice(const std::string& name, const std::vector<std::string>& choices, std::string& target,
              const std::string& help);
  // Takes all the positional arguments that are left, and everything after `--`.
  void rest(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void require(const std::string& name);

  // Ends the process after --help, or with usage_status and a message.
  void parse(int argc, const char* const* argv);
  [[noreturn]] void refuse(const std::string& cause) const;
  // Prints the cause on standard error, and carries on.
  void warn(const std::string& cause) const;

 private:
  struct Entry {
    std::string name;
    std::string value_name;
    std::string help;
    Handler handle;
    bool is_required = false;
    bool is_given = false;

    bool is_option() const { return name.starts_with("--"); }
  };

  void give(Entry& entry, const std::string& value) const;
  // Returns the words that are not options.
  std::vector<std::string> take_options(int argc, const char* const* argv);
  [[noreturn]] void misused(const std::string& cause) const;
  std::string help() const;

  std::string program_;
  std::string description_;
  std::vector<Entry> entries_;
};

}  // namespace app
