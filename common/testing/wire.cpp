// Written out by hand, so that they owe nothing to the code that reads them.
#include "testing/wire.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <random>
#include <sstream>

namespace rig {

std::string reply(const std::string& status, const std::string& headers, const std::string& body) {
  return "HTTP/1.1 " + status + "\r\n" + headers +
         "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

std::string ok(const std::string& body) {
  return reply("200 OK", "", body);
}

std::string redirect(const std::string& location) {
  return reply("302 Found", "Location: " + location + "\r\n", "");
}

std::string gzipped(std::string_view bytes) {
  constexpr int gzip_header = 16;
  z_stream stream{};
  deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + gzip_header, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, bytes.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

std::string chunked(std::string_view bytes, std::size_t size) {
  std::ostringstream out;
  for (std::size_t at = 0; at < bytes.size(); at += size) {
    const std::string_view chunk = bytes.substr(at, size);
    out << std::hex << chunk.size() << "\r\n" << chunk << "\r\n";
  }
  return out.str() + "0\r\n\r\n";
}

std::string rss(const std::vector<std::string>& titles) {
  std::string feed = "<rss version=\"2.0\"><channel>";
  for (const std::string& title : titles) feed += "<item><title>" + title + "</title></item>";
  return feed + "</channel></rss>";
}

std::vector<std::vector<std::string_view>> cuttings(std::string_view bytes) {
  if (bytes.empty()) return {{}};
  std::vector<std::vector<std::string_view>> ways{{bytes}};
  for (unsigned seed = 0; seed < 8; ++seed) {
    std::mt19937 random{seed};
    const std::size_t longest = 1 + seed * bytes.size() / 16;  // The first is byte by byte.
    std::vector<std::string_view>& pieces = ways.emplace_back();
    for (std::size_t at = 0; at < bytes.size(); at += pieces.back().size()) {
      pieces.push_back(bytes.substr(at, 1 + random() % longest));
    }
  }
  return ways;
}

}  // namespace rig
