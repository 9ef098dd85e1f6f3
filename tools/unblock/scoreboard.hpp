// The race's rows and its closing table, as text.
#pragma once

#include <map>
#include <string>

#include "runner.hpp"

// By round's name, and then by step.
using Results = std::map<std::string, std::map<int, Result>>;

std::string row_heading();
std::string row(int step, const Result& result);

// Has a row for each step that ran, and columns for the rounds that were run.
std::string final_table(const Results& results, bool in_colour);
