// Boost.Beast does the framing. We check sizes ourselves: a reply can evade 1.74's body limit.
#include "http/reply_reader.hpp"

#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/version.hpp>
#include <limits>

#include "http/body.hpp"
#include "http/limits.hpp"

namespace http {
namespace {

namespace beast = boost::beast;
using beast::error_code;
using beast::http::field;

constexpr const char* bare_line_feeds = "a line of the headers ends with LF, and HTTP needs CR LF";

net::Error protocol_error(const std::string& cause) {
  return {net::ErrorKind::protocol, cause};
}

// Beast stops at the start of the header's line that it refuses.
net::Error syntax_error(const error_code& error, std::string_view from_line) {
  std::string cause = "the reply is not valid HTTP: " + error.message();
  const std::string line{from_line.substr(0, from_line.find("\r\n")).substr(0, 80)};
  if (line.find('\n') != std::string::npos) return protocol_error(bare_line_feeds);
  if (!line.empty()) cause += ", in the line '" + line + "'";
  return protocol_error(cause);
}

void check_header_size(std::size_t size) {
  if (size > max_headers) throw net::Error{net::ErrorKind::limit, "the headers are over 64 KiB"};
}

std::string charset_of(beast::string_view content_type) {
  const std::size_t parameters = std::min(content_type.find(';'), content_type.size());
  for (const auto& [name, value] : beast::http::param_list{content_type.substr(parameters)}) {
    if (beast::iequals(name, "charset")) return std::string{value};
  }
  return "";
}

}  // namespace

class ReplyReader::Parser final : public beast::http::basic_parser<false> {
 public:
  Parser() {
    header_limit(max_headers);
    body_limit(std::numeric_limits<std::uint64_t>::max());
  }

  Reply reply;
  std::optional<Body> body;  // While it is coming.

 private:
  using Text = beast::string_view;

  void on_response_impl(int status, Text reason, int, error_code&) override {
    reply.status = status;
    reply.reason = std::string{reason};
  }

  void on_field_impl(field name, Text, Text value, error_code&) override {
    if (has_header_) return;  // A trailer.
    if (name == field::location) reply.location = std::string{value};
    if (name == field::content_type) reply.charset = charset_of(value);
    if (name == field::content_encoding) encoding_ = std::string{value};
  }

#if BOOST_VERSION >= 109000  // Before that, trailers go to on_field_impl.
  void on_trailer_field_impl(field, Text, Text, error_code&) override {}
#endif

  void on_header_impl(error_code&) override {
    has_header_ = true;
    const auto is = [this](Text name) { return beast::iequals(encoding_, name); };
    const bool is_compressed = is("gzip") || is("x-gzip") || is("deflate");
    if (reply.is_success() && !is_compressed && !is("") && !is("identity")) {
      throw protocol_error("the body has an unknown encoding, " + encoding_.substr(0, 60));
    }
    body.emplace(is_compressed && reply.is_success());
  }

  void on_body_init_impl(const boost::optional<std::uint64_t>& size, error_code&) override {
    check_body_size(size.value_or(0));
  }

  std::size_t on_body_impl(Text bytes, error_code&) override {
    if (body) body->add({bytes.data(), bytes.size()});
    return bytes.size();
  }

  void on_chunk_header_impl(std::uint64_t size, Text, error_code&) override {
    check_body_size(size);
  }

  std::size_t on_chunk_body_impl(std::uint64_t, Text bytes, error_code& error) override {
    return on_body_impl(bytes, error);
  }

  void on_finish_impl(error_code&) override {
    if (body) reply.body = body->take();
    body.reset();
  }

  void on_request_impl(beast::http::verb, Text, Text, int, error_code&) override {}

  bool has_header_ = false;
  std::string encoding_;
};

ReplyReader::ReplyReader() : parser_{std::make_unique<Parser>()} {}

ReplyReader::~ReplyReader() = default;

Reply& ReplyReader::reply() {
  return parser_->reply;
}

bool ReplyReader::ends_cleanly() const {
  return parser_->is_done() && parser_->keep_alive() && unparsed_.empty();
}

void ReplyReader::read(std::string_view bytes) {
  if (is_done_) return;
  if (bytes.empty()) return read_end();
  if (unparsed_.empty()) {
    unparsed_ = bytes.substr(parse(bytes));
  } else {
    unparsed_ += bytes;
    unparsed_.erase(0, parse(unparsed_));
  }
  if (is_done_) return;
  // What is left is part of a header, a chunk's size line or a trailer, and cannot be endless.
  check_header_size(unparsed_.size() + (parser_->is_header_done() ? 0 : header_bytes_));
  if (parser_->body) parser_->body->check_so_far();
}

// Returns how many of the bytes it has used.
std::size_t ReplyReader::parse(std::string_view bytes) {
  // Beast would wait for a blank line before it complained, and a mail server sends none.
  if (header_bytes_ == 0 && !std::string_view{"HTTP/"}.starts_with(bytes.substr(0, 5))) {
    throw protocol_error("the server does not speak HTTP");
  }
  std::size_t used = 0;
  while (used < bytes.size() && !is_done_) {
    const bool is_header = !parser_->is_header_done();
    // Beast 1.74 aborts if it is shown just part of "0\r\n\r\n", the shortest chunked body.
    if (!is_header && parser_->chunked() && !has_begun_body_ && bytes.size() - used < 5) break;
    error_code error;
    const std::size_t count =
        parser_->put(boost::asio::const_buffer{bytes.data() + used, bytes.size() - used}, error);
    used += count;
    if (is_header) check_header_size(header_bytes_ += count);
    if (!is_header && count > 0) has_begun_body_ = true;
    if (error == beast::http::error::need_more) break;
    if (error == beast::http::error::header_limit) check_header_size(max_headers + 1);
    if (error) throw syntax_error(error, is_header ? bytes.substr(used) : "");

    if (reply().status / 100 == 1 && reply().status != 101) {
      parser_ = std::make_unique<Parser>();  // That was an interim reply. The real one follows.
    } else {
      is_done_ = parser_->is_done() || !reply().is_success();
    }
  }
  return used;
}

void ReplyReader::read_end() {
  if (!parser_->got_some() && unparsed_.empty()) {
    throw protocol_error("the server closed the connection without a reply");
  }
  if (!parser_->is_header_done()) {
    const bool has_blank_line = unparsed_.find("\n\n") != std::string::npos;
    throw protocol_error(has_blank_line ? bare_line_feeds
                                        : "the reply is cut short in its headers");
  }
  error_code error;
  parser_->put_eof(error);
  if (error) throw protocol_error("the reply is cut short");
  is_done_ = true;
}

}  // namespace http
