// A name for a callback, which has none of its own.
#pragma once

#include <string_view>
#include <typeinfo>

namespace trace {

// For a lambda's type, the function in which the lambda is written: "Aggregator::start".
// The text lives as long as the program. For one thread only.
std::string_view enclosing_function(const std::type_info& type);

}  // namespace trace
