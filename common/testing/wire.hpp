// Replies and feeds as bytes, for tests to serve.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rig {

// A reply with a Content-Length. Each of `headers` ends with \r\n.
std::string reply(const std::string& status, const std::string& headers, const std::string& body);
std::string ok(const std::string& body);
std::string redirect(const std::string& location);

std::string gzipped(std::string_view bytes);
// In chunks of `size` bytes, with the last, empty one.
std::string chunked(std::string_view bytes, std::size_t size);

// An RSS feed with these titles, which must be escaped already.
std::string rss(const std::vector<std::string>& titles);

// The ways in which `bytes` might arrive: whole, byte by byte, and cut at seeded random places.
std::vector<std::vector<std::string_view>> cuttings(std::string_view bytes);

}  // namespace rig
