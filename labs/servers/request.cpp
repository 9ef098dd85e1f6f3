// Boost.Beast does the parsing. Each try has a new parser, so an idle connection holds none.
#include "request.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <boost/beast/http/basic_parser.hpp>
#include <boost/version.hpp>
#include <cstring>

#include "http/url.hpp"
#include "json/json.hpp"

namespace {

namespace beast = boost::beast;
using beast::error_code;
using beast::http::field;
using beast::http::verb;

bool has_only_host_characters(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::strchr(".:-_~%[]!$&'()*+,;=", letter) != nullptr;
  });
}

class Parser final : public beast::http::basic_parser<true> {
 public:
  Parser() { header_limit(max_request_size); }

  verb method = verb::unknown;
  std::string target;
  int version = 0;  // 11 for HTTP/1.1.
  int hosts = 0;    // How many Host headers there are.
  bool has_bad_host = false;
  bool has_coding = false;
  bool has_unknown_coding = false;

 private:
  using Text = beast::string_view;

  void on_request_impl(verb its_method, Text, Text its_target, int its_version,
                       error_code&) override {
    method = its_method;
    target.assign(its_target.data(), its_target.size());
    version = its_version;
  }

  void on_field_impl(field name, Text, Text value, error_code&) override {
    if (name == field::host) {
      ++hosts;
      has_bad_host = !has_only_host_characters({value.data(), value.size()});
    } else if (name == field::transfer_encoding) {
      has_coding = true;
      if (!beast::iequals(value, "chunked")) has_unknown_coding = true;
    }
  }

  void on_response_impl(int, Text, int, error_code&) override {}
#if BOOST_VERSION >= 109000
  void on_trailer_field_impl(field, Text, Text, error_code&) override {}
#endif
  void on_header_impl(error_code&) override {}
  void on_body_init_impl(const boost::optional<std::uint64_t>&, error_code&) override {}
  std::size_t on_body_impl(Text, error_code&) override { return 0; }
  void on_chunk_header_impl(std::uint64_t, Text, error_code&) override {}
  std::size_t on_chunk_body_impl(std::uint64_t, Text, error_code&) override { return 0; }
  void on_finish_impl(error_code&) override {}
};

Reply refusal(std::string_view status, const std::string& cause, std::string headers = "") {
  return {status, cause + "\n", "text/plain", std::move(headers)};
}

// What RFC 9112 has a server refuse, and what this one does not serve.
std::optional<Reply> fault_in(const Parser& head) {
  if (head.hosts > 1 || head.has_bad_host || (head.hosts == 0 && head.version == 11)) {
    return refusal("400 Bad Request", "a request needs one valid Host header");
  }
  // There is then no telling where it ends, so its body could pass for another request.
  if (head.has_coding && !head.chunked()) {
    return refusal("400 Bad Request", "the last transfer coding must be chunked");
  }
  if (head.has_unknown_coding) return refusal("501 Not Implemented", "unknown transfer coding");
  if (head.method != verb::get && head.method != verb::head) {
    return refusal("405 Method Not Allowed", "only GET and HEAD are served",
                   "Allow: GET, HEAD\r\n");
  }
  if (!head.is_done()) return refusal("400 Bad Request", "a GET or a HEAD may not have a body");
  return std::nullopt;
}

// A client that takes us for a proxy sends a whole URL. This leaves only its path and query.
std::optional<Reply> shorten(std::string& target) try {
  if (target.starts_with('/')) return std::nullopt;
  const http::Url url = http::Url::parse(target);
  if (url.is_https) return refusal("421 Misdirected Request", "this server has no TLS");
  target = url.target;
  return std::nullopt;
} catch (const std::invalid_argument& error) {
  return refusal("400 Bad Request", std::string{"the target is not a path: "} + error.what());
}

// Formatting it takes as long as parsing a request, so that is done once in a second.
const std::string& date_now() {
  thread_local std::time_t second = 0;
  thread_local std::string date;
  if (const std::time_t now = std::time(nullptr); std::exchange(second, now) != now) {
    date = fmt::format("{:%a, %d %b %Y %H:%M:%S} GMT", fmt::gmtime(now));
  }
  return date;
}

// With no length, the body lasts until the connection closes.
void append_head(const Reply& reply, std::optional<std::size_t> length, Output& output) {
  std::string& head = output.bytes;
  head.append("HTTP/1.1 ").append(reply.status).append("\r\nDate: ").append(date_now());
  head.append("\r\nContent-Type: ").append(reply.type).append("; charset=utf-8");
  if (length) head.append("\r\nContent-Length: ").append(std::to_string(*length));
  head.append("\r\nCache-Control: no-store\r\nX-Content-Type-Options: nosniff");
  head.append("\r\nConnection: ").append(output.options.keeps_alive ? "keep-alive" : "close");
  head.append("\r\n").append(reply.more_headers).append("\r\n");
}

}  // namespace

std::optional<Request> take_request(std::string& input) {
  input.erase(0, input.find_first_not_of("\r\n"));  // Some clients add a line's end to a request.
  if (input.empty()) return std::nullopt;
  Parser parser;
  error_code error;
  const std::size_t size = std::min(input.size(), max_request_size);
  const std::size_t used = parser.put(boost::asio::const_buffer{input.data(), size}, error);
  const bool needs_more = error == beast::http::error::need_more;
  if (needs_more && size < max_request_size) return std::nullopt;

  Request request{std::move(parser.target), {.has_body = !input.starts_with("HEAD ")}};
  if (needs_more || error == beast::http::error::header_limit) {
    request.refusal =
        input.find('\n') >= size
            ? refusal("414 URI Too Long", "the target is over 16 KiB")
            : refusal("431 Request Header Fields Too Large", "the headers are over 16 KiB");
  } else if (error && error != beast::http::error::body_limit) {
    request.refusal = refusal("400 Bad Request", "this is not valid HTTP: " + error.message());
  } else {
    request.refusal = fault_in(parser);
  }
  if (!request.refusal) request.refusal = shorten(request.target);
  request.options.keeps_alive = !request.refusal && parser.keep_alive();
  input.erase(0, used);
  return request;
}

void Output::add_line(const std::string& line) {
  if (!std::exchange(is_streamed, true)) {
    options.keeps_alive = false;
    // But for that header, nginx would hold the lines back until it had a buffer full.
    append_head({"200 OK", "", "application/x-ndjson", "X-Accel-Buffering: no\r\n"}, {}, *this);
  }
  if (options.has_body) bytes.append(line).append("\n");
}

void Output::add_reply(const Reply& reply) {
  if (!is_streamed) {
    append_head(reply, reply.body.size(), *this);
    if (options.has_body) bytes.append(reply.body);
  } else if (reply.status != "200 OK") {
    add_line(dump(json::object({{"failure", reply.body}})));
  }
}
