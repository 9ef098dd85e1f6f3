// From a title that holds HTML, or may, to its plain text. The cost is in proportion to its size.
#pragma once

#include <string>
#include <string_view>

namespace news {

// Whether a browser sets an element of that name, in lower case, apart from the text round it.
bool separates_words(std::string_view name);

// What a browser would show.
std::string html_to_text(std::string_view html);

// RSS never said whether a title is HTML. Only what is surely markup goes, such as a tag that is
// both opened and closed, so "vector<int>" and "Why <bridge> matters" stay whole.
std::string maybe_html_to_text(std::string_view title);

}  // namespace news
