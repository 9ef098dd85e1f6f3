// zlib's streaming interface.
#include "http/inflater.hpp"

#include <array>
#include <new>

#include "http/limits.hpp"

namespace http {

Inflater::Inflater() {
  constexpr int gzip_or_zlib_header = 32;
  if (inflateInit2(&stream_, MAX_WBITS + gzip_or_zlib_header) != Z_OK) throw std::bad_alloc{};
}

Inflater::~Inflater() {
  inflateEnd(&stream_);
}

void Inflater::inflate(std::string_view bytes, std::string& body) {
  stream_.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream_.avail_in = bytes.size();
  std::array<char, 16384> buffer;
  bool has_more_output = false;
  while (stream_.avail_in > 0 || has_more_output) {
    if (is_whole_) inflateReset(&stream_);  // A gzip file may be several, end to end.
    stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
    stream_.avail_out = buffer.size();
    const int status = ::inflate(&stream_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      throw net::Error{net::ErrorKind::protocol, "the compressed body is damaged"};
    }
    const std::size_t count = buffer.size() - stream_.avail_out;
    check_body_size(body.size() + count);
    body.append(buffer.data(), count);
    is_whole_ = status == Z_STREAM_END;
    has_more_output = stream_.avail_out == 0 && !is_whole_;
  }
}

}  // namespace http
