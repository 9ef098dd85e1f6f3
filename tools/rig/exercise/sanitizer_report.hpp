// Cuts a sanitizer's report down to what a learner can use.
#pragma once

#include <string>

namespace check {

struct SanitizerReport {
  std::string before;   // What the program itself wrote.
  std::string summary;  // The error, and the lines of the course and of the answer that it names.
  std::string advice;   // Empty if there was no report.
  std::string place;    // The answer's innermost line, as "mine.cpp:12", if it names one.
};

// `answer` is the path of the answer's file, or a part of that.
SanitizerReport read_sanitizer_report(const std::string& standard_error, const std::string& answer);

bool begins_a_report(const std::string& line);
// Whether it is one of the lines that a sanitizer prints just before that.
bool leads_up_to_a_report(const std::string& line);

constexpr const char* out_of_memory_advice =
    "It took all the memory that it was allowed: something grows without end.";

}  // namespace check
