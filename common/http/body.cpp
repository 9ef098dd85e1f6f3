// Inflates a buffer at a time, so that a small body which inflates to gigabytes is stopped early.
#include "http/body.hpp"

#include <zlib.h>

#include <array>
#include <new>
#include <utility>

#include "http/limits.hpp"
#include "http/spare_memory.hpp"

namespace http {
namespace {

void append_leaving_room(std::string& text, std::string_view more) {
  const std::size_t capacity = text.capacity();
  text += more;
  if (text.capacity() != capacity) leave_room_after(text.size());
}

}  // namespace

class Body::Inflater {
 public:
  Inflater() {
    constexpr int gzip_or_zlib_header = 32;
    if (inflateInit2(&stream_, MAX_WBITS + gzip_or_zlib_header) != Z_OK) throw std::bad_alloc{};
  }
  Inflater(const Inflater&) = delete;
  ~Inflater() { inflateEnd(&stream_); }

  // Carries on through `sent`, which may have grown. With no `out`, the output is only measured.
  void inflate(std::string_view sent, std::string* out) {
    stream_.next_in = reinterpret_cast<const Bytef*>(sent.data()) + used_;
    stream_.avail_in = sent.size() - used_;
    used_ = sent.size();
    std::array<char, 32768> buffer;
    while (!has_met_junk_ && (stream_.avail_in > 0 || stream_.avail_out == 0)) {
      stream_.next_out = reinterpret_cast<Bytef*>(buffer.data());
      stream_.avail_out = buffer.size();
      const int status = ::inflate(&stream_, Z_NO_FLUSH);
      const std::size_t count = buffer.size() - stream_.avail_out;
      check_body_size(size_ += count);
      if (out != nullptr) append_leaving_room(*out, {buffer.data(), count});
      // Gzip streams may be joined end to end. Bytes after a whole one count as another stream
      // only if they inflate to something, and are otherwise ignored.
      is_whole_ = status == Z_STREAM_END || (is_whole_ && count == 0);
      if (status == Z_MEM_ERROR) throw std::bad_alloc{};
      if (status == Z_STREAM_END) inflateReset(&stream_);
      has_met_junk_ = status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR;
    }
    if (has_met_junk_ && !is_whole_) {
      throw net::Error{net::ErrorKind::protocol, "the compressed body is damaged"};
    }
  }

  bool is_whole() const { return is_whole_; }

 private:
  z_stream stream_{};
  std::size_t used_ = 0;
  std::size_t size_ = 0;
  bool is_whole_ = false;
  bool has_met_junk_ = false;
};

Body::Body(bool is_compressed) : is_compressed_{is_compressed} {}

Body::~Body() = default;

void Body::add(std::string_view bytes) {
  check_body_size(sent_.size() + bytes.size());
  append_leaving_room(sent_, bytes);
}

void Body::check_so_far() {
  constexpr std::size_t best_ratio = 1032;  // No gzip stream inflates by more than this.
  if (!is_compressed_ || sent_.size() <= max_body / best_ratio) return;
  if (!checker_) checker_ = std::make_unique<Inflater>();
  checker_->inflate(sent_, nullptr);
}

std::string Body::take() {
  if (!is_compressed_) return std::move(sent_);
  std::string text;
  Inflater inflater;
  inflater.inflate(sent_, &text);
  if (inflater.is_whole()) return text;
  throw net::Error{net::ErrorKind::protocol, "the compressed body is cut short"};
}

}  // namespace http
