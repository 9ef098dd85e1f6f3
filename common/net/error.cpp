// The words for errors.
#include "net/error.hpp"

#include <array>
#include <sstream>
#include <system_error>

namespace net {

std::string_view name_of(ErrorKind kind) {
  constexpr std::array names{"lookup", "connection", "tls",     "protocol",   "status",
                             "limit",  "feed",       "timeout", "interrupted"};
  return names.at(static_cast<std::size_t>(kind));
}

Error connection_error(std::string_view call, int error_number) {
  return {ErrorKind::connection,
          std::string{call} + ": " + std::generic_category().message(error_number)};
}

Error timeout_error(std::chrono::duration<double> timeout) {
  std::ostringstream cause;
  cause << "no whole answer within " << timeout.count() << " s";
  return {ErrorKind::timeout, cause.str()};
}

}  // namespace net
