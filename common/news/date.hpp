// The times in feeds.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace news {

// From RFC 822's form, ISO 8601's, or an American one with the month's name first, to
// 2026-03-01T09:30:00Z. Nothing if it is none of them, names no real moment, or stands for "no
// date".
std::optional<std::string> read_date(std::string_view text);

}  // namespace news
