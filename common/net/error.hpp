// Why a source gave no articles: a kind for programs, and a cause for people.
#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace net {

enum class ErrorKind {
  lookup,
  connection,
  tls,
  protocol,
  status,
  limit,
  feed,
  timeout,
  interrupted
};

// The kind as reports spell it, which is as the enumerator is spelled.
std::string_view name_of(ErrorKind kind);

class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, const std::string& cause) : std::runtime_error{cause}, kind_{kind} {}
  ErrorKind kind() const { return kind_; }

  // The position of the source that failed, if the code that threw knew it. With this, whoever
  // catches the error can name the right source, even if others have been served since.
  std::optional<int> source() const { return source_; }
  void set_source(int position) { source_ = position; }

 private:
  ErrorKind kind_;
  std::optional<int> source_;
};

// The failure of a socket call, from its errno: "connect: Connection refused".
Error connection_error(std::string_view call, int error_number);

// The failure of a fetch to end within `timeout`.
Error timeout_error(std::chrono::duration<double> timeout);

}  // namespace net
