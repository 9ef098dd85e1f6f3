// Linux has bubblewrap, which gives a program new namespaces with only the listed files in them.
// macOS has sandbox-exec, which takes a profile. That one has never been tried.
#include "confinement.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "answer_text.hpp"

namespace judge {
namespace {

using Right = Access::Right;
using Words = std::vector<std::string>;

std::vector<Access> system_files() {
  std::vector<Access> rules;
  for (const char* path : {"/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf",
                           "/etc/ld.so.conf.d", "/etc/hosts", "/etc/nsswitch.conf", "/opt/homebrew",
                           "/Library/Developer", "/Applications/Xcode.app"}) {
    rules.push_back({path, Right::read});
  }
  // The compiler's may be a conda environment, or a home folder, so only these parts are taken.
  const std::set<std::string> parts{"bin", "include", "lib", "lib64", "libexec"};
  const fs::path compilers = fs::path{UNBLOCK_COMPILER}.parent_path().parent_path();
  for (const fs::path& prefix : std::set<fs::path>{"/", "/usr", "/usr/local", compilers}) {
    std::error_code is_missing;
    for (const fs::directory_entry& part : fs::directory_iterator{prefix, is_missing}) {
      const std::string name = part.path().filename();
      if (parts.contains(name) || name.ends_with("-linux-gnu")) {
        rules.push_back({part, Right::read});
      }
    }
  }
  return rules;
}

// With a process namespace of its own, all that the program has started is killed as it ends.
Words bubblewrap_words(const std::vector<Access>& rules, const fs::path& folder) {
  Words words{"bwrap", "--unshare-all", "--die-with-parent", "--new-session"};
  words.insert(words.end(), {"--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"});
  words.insert(words.end(), {"--dir", folder});
  Words to_seal{"/dev", "/"};
  for (const auto& [path, right] : rules) {
    if (right != Right::none) {
      words.insert(words.end(), {right == Right::write ? "--bind" : "--ro-bind", path, path});
    } else if (is_directory(path)) {
      words.insert(words.end(), {"--tmpfs", path});
      to_seal.push_back(path);
    } else {
      words.insert(words.end(), {"--ro-bind", "/dev/null", path});
    }
  }
  for (const std::string& path : to_seal) words.insert(words.end(), {"--remount-ro", path});
  return words;
}

// Each path is a parameter, so that none has to be quoted in the profile's language.
Words sandbox_exec_words(const std::vector<Access>& rules) {
  Words words{"sandbox-exec"};
  std::string profile = R"((version 1) (deny default) (import "system.sb")
      (allow process-exec process-fork sysctl-read file-read-metadata)
      (allow signal process-info* (target same-sandbox))
      (allow network-bind network-inbound (local ip "localhost:*"))
      (allow network-outbound (remote ip "localhost:*")))";
  for (const auto& [path, right] : rules) {
    const std::string name = "path" + std::to_string(words.size());
    words.insert(words.end(), {"-D", name + '=' + canonical(path).string()});
    const std::string filter = " (subpath (param \"" + name + "\")))";
    profile += (right == Right::none ? "(deny file-read-data" : "(allow file-read*") + filter;
    if (right == Right::write) profile += "(allow file-write*" + filter;
  }
  words.insert(words.end(), {"-p", profile});
  return words;
}

Words confining_words(const std::vector<Access>& own_rules, const fs::path& folder,
                      const Words& environment) {
  const std::vector<Access> system = system_files();
  std::vector<Access> rules = system;
  for (const Access& rule : own_rules) {
    // A library or a compiler is often a link, and nothing can be mounted on one.
    const auto has_it = [&](const Access& part) {
      return is_within(rule.path.parent_path(), part.path);
    };
    if (!is_symlink(rule.path) || std::ranges::none_of(system, has_it)) rules.push_back(rule);
  }
  std::erase_if(rules, [](const Access& rule) { return !exists(rule.path); });
  // The environment is dropped outside, or the program could read it from its parent in /proc.
  const char* const path = std::getenv("PATH");
  Words words{"env", "-i", "PATH=" + std::string{path != nullptr ? path : "/usr/bin:/bin"}};
  words.insert(words.end(), environment.begin(), environment.end());
  const Words tool = is_macos ? sandbox_exec_words(rules) : bubblewrap_words(rules, folder);
  words.insert(words.end(), tool.begin(), tool.end());
  // No file may grow past 256 MiB.
  words.insert(words.end(), {"sh", "-c", "ulimit -f 524288 2>/dev/null; exec \"$@\"", "sh"});
  return words;
}

}  // namespace

process::Outcome run_in(const fs::path& folder, const Words& words, process::Seconds limit,
                        const Words& environment, const Confinement& confinement) {
  process::Command command{{}, environment, limit};
  if (confinement) command.words = confining_words(*confinement, folder, environment);
  command.words.insert(command.words.end(), {"sh", "-c", "cd \"$0\" && exec \"$@\"", folder});
  command.words.insert(command.words.end(), words.begin(), words.end());
  command.output_limit = megabyte;
  return process::run(command);
}

void expect_confinement() {
  const process::Outcome trial =
      run_in("/", {"true"}, std::chrono::minutes{1}, {}, std::vector<Access>{});
  if (trial.status == 0) return;
  throw Refusal{
      "nothing was marked, since this machine cannot confine an answer:\n\n  " +
      first_lines(trial.err, 1) +
      "\nOn Linux, install bubblewrap, and let it make user namespaces. Or add --unconfined, "
      "which\n"
      "runs the answers with all your rights: do that only in a container or a spare account."};
}

}  // namespace judge
