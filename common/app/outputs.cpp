// The files are only looked at here. Whoever writes them must still check for errors.
#include "app/outputs.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace app {
namespace {

// Works for files that do not exist yet, too.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
  std::error_code error;
  const auto place = [&](const auto& file) { return weakly_canonical(absolute(file), error); };
  return equivalent(one, other, error) || (place(one) == place(other) && !error);
}

}  // namespace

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
