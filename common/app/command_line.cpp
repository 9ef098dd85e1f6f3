// getopt_long() splits the words. This gives each to its option, and writes the help.
#include "app/command_line.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <getopt.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "app/standard_streams.hpp"
#include "terminal/text.hpp"

namespace app {

CommandLine::CommandLine(std::string program, std::string description)
    : program_{std::move(program)}, description_{std::move(description)} {
  guard_standard_streams(program_);
  entries_.push_back({"--help", "", "Print this, and stop", [this](const std::string&) {
                        std::fputs(help().c_str(), stdout);
                        std::exit(0);
                      }});
}

void CommandLine::flag(const std::string& name, bool& target, const std::string& help) {
  option(name, "", help, [&target](const std::string&) { target = true; });
}

void CommandLine::option(const std::string& name, const std::string& value_name,
                         const std::string& help, const Handler& handle) {
  entries_.push_back({name, value_name, help, handle});
}

void CommandLine::choice(const std::string& name, const std::vector<std::string>& choices,
                         std::string& target, const std::string& help) {
  const std::string value_name = fmt::format("{}", fmt::join(choices, "|"));
  option(name, value_name, help, [choices, &target](const std::string& value) {
    if (std::find(choices.begin(), choices.end(), value) == choices.end()) {
      throw std::invalid_argument{
          fmt::format("'{}' is not one of {}", value, fmt::join(choices, ", "))};
    }
    target = value;
  });
}

void CommandLine::rest(const std::string& name, std::vector<std::string>& target,
                       const std::string& help) {
  option(name + "...", "", help, [&target](const std::string& word) { target.push_back(word); });
}

void CommandLine::require(const std::string& name) {
  for (Entry& entry : entries_) entry.is_required |= entry.name == name;
}

void CommandLine::give(Entry& entry, const std::string& value) const {
  try {
    entry.is_given = true;
    entry.handle(value);
  } catch (const std::invalid_argument& error) {
    refuse(entry.name + ": " + error.what());
  }
}

void CommandLine::misused(const std::string& cause) const {
  refuse(cause + " (--help lists the options)");
}

std::vector<std::string> CommandLine::take_options(int argc, const char* const* argv) {
  constexpr int first_code = 256;  // Above every letter's.
  std::vector<::option> table;
  for (int code = first_code; const Entry& entry : entries_) {
    const int takes = entry.value_name.empty() ? no_argument : required_argument;
    if (entry.is_option()) table.push_back({entry.name.c_str() + 2, takes, nullptr, code});
    ++code;
  }
  table.emplace_back();
  // With the leading -, words that are not options come back in their place, and the : tells a
  // missing value from an unknown option. The digits are listed so that -40 can be a topic.
  const char* letters = "-:h0::1::2::3::4::5::6::7::8::9::";

  std::vector<std::string> words;
  optind = 0;  // Makes getopt_long() start afresh.
  for (int at = 1; at < argc; at = optind) {
    const int code = ::getopt_long(argc, const_cast<char**>(argv), letters, table.data(), nullptr);
    if (code == -1) break;
    if (code == '?') misused(fmt::format("there is no option {}", argv[at]));
    if (code == ':') {
      misused(std::string{argv[at]} + " needs its " + entries_.at(optopt - first_code).value_name);
    }
    if (code == 'h' || code >= first_code) {
      give(entries_.at(code == 'h' ? 0 : code - first_code), optarg != nullptr ? optarg : "");
    } else {
      words.emplace_back(argv[at]);
    }
  }
  words.insert(words.end(), argv + std::max(optind, 1), argv + argc);
  return words;
}

void CommandLine::parse(int argc, const char* const* argv) {
  for (const std::string& word : take_options(argc, argv)) {
    const auto entry = std::find_if(entries_.begin(), entries_.end(), [](const Entry& each) {
      return !each.is_option() && (!each.is_given || each.name.ends_with("..."));
    });
    if (entry == entries_.end()) misused(fmt::format("'{}' is one word too many", word));
    give(*entry, word);
  }
  for (const Entry& entry : entries_) {
    if (entry.is_required && !entry.is_given) misused(entry.name + " is required");
  }
}

std::string CommandLine::help() const {
  std::string usage = "Usage: " + program_ + " [OPTIONS]";
  std::string words;
  std::string options;
  for (const Entry& entry : entries_) {
    if (!entry.is_option()) usage += entry.is_required ? " " + entry.name : " [" + entry.name + "]";
    std::string left = entry.name + " " + entry.value_name;
    if (left.size() > 24) left += "\n" + std::string(26, ' ');
    std::string& section = entry.is_option() ? options : words;
    section +=
        fmt::format("  {:24} {}{}\n", left, entry.help, entry.is_required ? " (required)" : "");
  }
  return fmt::format("{}\n\n{}\n\n{}{}", description_, usage, words, options);
}

void CommandLine::refuse(const std::string& cause) const {
  warn(cause);
  std::exit(usage_status);
}

void CommandLine::warn(const std::string& cause) const {
  const std::string shown = without_password(terminal::printable(cause));
  std::fprintf(stderr, "%s: %s\n", program_.c_str(), shown.c_str());
}

}  // namespace app
