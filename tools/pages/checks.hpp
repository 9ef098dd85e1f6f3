// What a page is checked against. Each throws std::runtime_error with what is wrong.
#pragma once

#include <optional>

#include "page.hpp"

// What a cpp or diff block should hold now. Nothing for any other block.
std::optional<Lines> fresh_snippet(const Page& page, const Block& block, bool must_be_compiled);

void check_link(const Page& page, const Link& link);

// Fills `folder` with links to the course's files and to this build, for commands to run in.
void mirror_course(const std::filesystem::path& folder);
// Runs an sh or console block. For the second kind, returns the block with today's output.
std::optional<Lines> run_block(const Block& block, const std::filesystem::path& folder);
// Times and counts differ from run to run, so it compares only the words.
void check_output(const Block& block, const Lines& fresh);
