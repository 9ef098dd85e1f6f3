// The routes.
#include "routes.hpp"

#include <unistd.h>

#include <charconv>
#include <stdexcept>

#include "news/source.hpp"

constexpr const char* search_page =
#include "page_text.inc"
    ;

static Compute parse_compute(const std::string& text) {
  int n = -1;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), n);
  if (error == std::errc{} && end == text.data() + text.size() && n >= 0 && n <= 45) return {n};
  throw std::invalid_argument{"n must be a whole number from 0 to 45"};
}

static Search parse_search(const Request& request, std::string_view path) {
  std::string topic = http::query_of(request.target)["topic"];
  news::make_sources({}, topic);  // It refuses a topic that is too long, or is not UTF-8.
  return {std::move(topic), path == "/preview", path == "/live"};
}

std::variant<Reply, Compute, Search> route(const Request& request) {
  if (request.refusal) return *request.refusal;
  const std::string_view path =
      std::string_view{request.target}.substr(0, request.target.find('?'));
  try {
    if (path == "/ping") return Reply{"200 OK", "pong\n"};
    if (path == "/") return Reply{"200 OK", search_page, "text/html"};
    if (path == "/fib") return parse_compute(http::query_of(request.target)["n"]);
    if (path == "/news" || path == "/live" || path == "/preview")
      return parse_search(request, path);
    return Reply{
        "404 Not Found",
        "the routes are /, /news?topic=, /live?topic=, /preview?topic=, /fib?n= and /ping\n"};
  } catch (const std::invalid_argument& error) {
    return Reply{"400 Bad Request", std::string{error.what()} + "\n"};
  }
}

// Each step up in n takes 1.6 times as long.
static long slowly(int n) {
  return n < 2 ? n : slowly(n - 1) + slowly(n - 2);
}

long fibonacci(int n, const std::function<bool()>& is_wanted) {
  if (n <= 30) return slowly(n);
  if (!is_wanted()) throw std::runtime_error{"the client has left"};
  return fibonacci(n - 1, is_wanted) + fibonacci(n - 2, is_wanted);
}

// It names the process, so that a reader can see who does the work.
Reply computed(long number) {
  return {"200 OK", std::to_string(number) + "\n", "text/plain",
          "Served-By: " + std::to_string(::getpid()) + "\r\n"};
}

Reply found(std::string json) {
  return {"200 OK", std::move(json), "application/json"};
}

Reply unavailable(const std::exception& cause) {
  return {"503 Service Unavailable", std::string{cause.what()} + "\n", "text/plain",
          "Retry-After: 1\r\n"};
}
