// HTTP from the server's side, with no I/O: bytes to requests, and replies to bytes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

inline constexpr std::size_t max_request_size = 16384;

struct Reply {
  std::string_view status;  // "200 OK".
  std::string body;
  std::string_view type = "text/plain";
  std::string more_headers = {};
};

// How a client wants its reply.
struct ReplyOptions {
  bool keeps_alive = false;
  bool has_body = true;  // Not for HEAD.
};

struct Request {
  std::string target;  // The path and the query.
  ReplyOptions options;
  std::optional<Reply> refusal = {};  // If it cannot be served. No request can follow it.
};

// Takes the first request off the front of `input`, if a whole one is there, or a hopeless one.
std::optional<Request> take_request(std::string& input);

// One reply, on its way to a client.
struct Output {
  // Begins a reply whose length is not known yet, or goes on with it. Closing is what ends it.
  void add_line(const std::string& line);
  // After lines it is too late for a status, so this adds only a failure, as one more line.
  void add_reply(const Reply& reply);

  ReplyOptions options;
  bool is_streamed = false;
  std::string bytes = {};  // Those that are still to be sent.
};
