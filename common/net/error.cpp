// The words for errors.
#include "net/error.hpp"

#include <array>
#include <system_error>

namespace net {

std::string_view name_of(ErrorKind kind) {
  constexpr std::array names{"lookup", "connection", "tls",  "protocol",
                             "status", "limit",      "feed", "timeout"};
  return names.at(static_cast<std::size_t>(kind));
}

Error connection_error(std::string_view call, int error_number) {
  return {ErrorKind::connection,
          std::string{call} + ": " + std::generic_category().message(error_number)};
}

}  // namespace net
