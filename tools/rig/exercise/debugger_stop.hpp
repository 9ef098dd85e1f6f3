// Finds the place for `./workshop debug` to stop: the last call of the answer that the story tells.
#pragma once

#include <string_view>

namespace check {

void note_a_line_of_the_story(std::string_view line);

}  // namespace check
