// A child's write may end anywhere, so each child's part of a line waits in the parent.
#include "output_log.hpp"

#include <fcntl.h>

#include <cerrno>
#include <system_error>

OutputLog::OutputLog(const std::filesystem::path& file)
    : file_{file},
      descriptor_{::open(file.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666)} {
  if (!descriptor_.is_open()) throw std::system_error{errno, std::generic_category(), file_};
}

void OutputLog::take_lines(std::string& output, bool is_last) {
  const std::size_t unended = output.size() - (output.rfind('\n') + 1);
  if (unended >= (is_last ? 1 : max_line)) output += '\n';
  for (std::size_t whole = output.rfind('\n') + 1; whole > 0;) {
    const ssize_t count = ::write(descriptor_.get(), output.data(), whole);
    if (count < 0) throw std::system_error{errno, std::generic_category(), file_};
    output.erase(0, count);
    whole -= count;
  }
}
