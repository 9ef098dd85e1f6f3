// Recording an agency's articles.
#pragma once

#include "history/history.hpp"
#include "loop.hpp"

// Keeps the loop running until the insert has ended.
void keep_recording(Loop& loop, const history::Insert& insert);
