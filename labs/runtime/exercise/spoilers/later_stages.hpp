// Stages 8 and 9 only use the runtime, so they go after any of the runtimes in this folder.
#pragma once

#include "spoilers/chat.hpp"
#include "spoilers/fetch.hpp"

// A learner's fetch_within is compiled even into a program that never calls it. So is ours, to
// prove that each program links.
[[gnu::used]] inline const auto kept_fetch = &fetch_within;
