// Recording an agency's articles.
#pragma once

#include "history/history.hpp"
#include "loop.hpp"

using OnUnrecorded = std::function<void(const history::Error&)>;

// Keeps the loop running until the insert has ended. Calls on_error if it has failed.
void keep_recording(Loop& loop, const history::Insert& insert, const OnUnrecorded& on_error);
