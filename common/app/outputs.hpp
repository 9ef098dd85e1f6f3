// Checks the files that a program is told to write, before it does any work.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace app {

// For an option that names a file to write. Throws std::invalid_argument if it could not be
// written. Neither creates nor changes it.
std::filesystem::path writable_file(const std::string& name);

// Throws std::invalid_argument if one of `outputs` would overwrite another, or one of `taken`.
void check_files_differ(std::vector<std::filesystem::path> taken,
                        const std::vector<std::optional<std::filesystem::path>>& outputs);

}  // namespace app
