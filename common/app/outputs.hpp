// Sees to it that what a program writes goes where it should, or that the program fails.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace app {

// From now on, a standard stream that is closed stays unwritable, and the program ends with status
// 1 if any of its standard output is lost. Call it before opening any descriptor.
void guard_standard_streams(const std::string& program);

// For an option that names a file to write. Throws std::invalid_argument if it could not be
// written. Neither creates nor changes it.
std::filesystem::path writable_file(const std::string& name);

// Throws std::invalid_argument if one of `outputs` would overwrite another, or one of `taken`.
void check_files_differ(std::vector<std::filesystem::path> taken,
                        const std::vector<std::optional<std::filesystem::path>>& outputs);

}  // namespace app
