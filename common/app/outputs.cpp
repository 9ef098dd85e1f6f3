// The standard streams, and the files that options name.
#include "app/outputs.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <system_error>

namespace app {
namespace {

// Neither need exist yet.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code error;
  const auto place = [&](const auto& file) { return weakly_canonical(absolute(file), error); };
  return equivalent(one, other, error) || (place(one) == place(other) && !error);
}

}  // namespace

void guard_standard_streams(const std::string& program) {
  // A new descriptor gets the lowest free number, so a pipe, a socket or the history would take the
  // place of a closed stream, and be printed into.
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(fd, F_GETFD) < 0 && ::open("/dev/null", O_RDONLY) != fd) std::_Exit(1);
  }
  static const std::string complaint = program + ": cannot write to standard output";
  std::atexit([] {
    if (std::fflush(stdout) == 0 && std::ferror(stdout) == 0) return;
    std::fprintf(stderr, "%s\n", complaint.c_str());
    std::_Exit(1);
  });
}

std::filesystem::path writable_file(const std::string& name) {
  if (name.empty()) throw std::invalid_argument{"the file's name is empty"};
  const std::filesystem::path file{name};
  std::error_code unknown;
  const auto folder = file.parent_path() / ".";
  int error = std::filesystem::is_directory(file, unknown) ? EISDIR : 0;
  if (::access(file.c_str(), W_OK) != 0 &&
      (errno != ENOENT || ::access(folder.c_str(), W_OK) != 0)) {
    error = errno;
  }
  if (error == 0) return file;
  throw std::invalid_argument{
      fmt::format("cannot write {}: {}", name, std::generic_category().message(error))};
}

void check_files_differ(std::vector<std::filesystem::path> taken,
                        const std::vector<std::optional<std::filesystem::path>>& outputs) {
  for (const auto& output : outputs) {
    if (!output || std::filesystem::is_character_file(*output)) continue;
    for (const std::filesystem::path& other : taken) {
      if (is_same_file(*output, other)) {
        throw std::invalid_argument{output->string() + " is named twice, and would be overwritten"};
      }
    }
    taken.push_back(*output);
  }
}

}  // namespace app
