// The files that the compiler reads: copies of an answer's own, and those that the course gives it.
#pragma once

#include "answer_text.hpp"
#include "confinement.hpp"

namespace judge {

// Writes copies of the answer's files in the folder `where`. Returns the command that compiles
// them there to answer.o, and lists in answer.d the files that were read.
std::vector<std::string> lay_out(const Exercise& exercise, const Answer& answer,
                                 const std::string& recipe, const fs::path& where);

// The first file in that list that it may not read, from the course's root. Usually there is none.
fs::path first_forbidden(const Exercise& exercise, const Answer& answer, const fs::path& where);

// The course's sources and the recipe's files, but of the exercises' folders only what is given.
std::vector<Access> compilers_access(const Exercise& exercise, const Answer& answer,
                                     const std::vector<Access>& more);

}  // namespace judge
