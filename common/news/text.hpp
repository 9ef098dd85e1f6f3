// Small things done to the text of feeds and source lists.
#pragma once

#include <string>
#include <string_view>

namespace news {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// A no-break space counts as white space in these.
std::string_view trimmed(std::string_view text);
std::string collapsed(std::string_view text);

// Of ASCII letters only.
std::string lower_case(std::string_view text);

}  // namespace news
