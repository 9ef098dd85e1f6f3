// mkdtemp(), and its undoing.
#include "process/scratch_folder.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <system_error>

namespace process {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "unblock-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr)
    throw std::system_error{errno, std::generic_category(), name};
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(const std::string& name,
                                           const std::string& content) const {
  std::filesystem::path file = path_ / name;
  if (!(std::ofstream{file, std::ios::binary} << content << std::flush)) {
    throw std::system_error{errno, std::generic_category(), file};
  }
  return file;
}

}  // namespace process
