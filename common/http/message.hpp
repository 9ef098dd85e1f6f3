// What goes into an exchange, and what comes out.
#pragma once

#include <string>

#include "http/url.hpp"
#include "trace/trace.hpp"

namespace http {

struct Request {
  Url url;
  trace::Lane lane = trace::no_lane;
  int redirects = 0;  // How many have led here.
};

// A 2xx reply, with its framing and compression undone.
struct Response {
  Url url;              // Where it came from in the end.
  std::string charset;  // From Content-Type, or empty.
  std::string body;
};

}  // namespace http
