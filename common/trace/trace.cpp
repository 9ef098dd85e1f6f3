// The calls that programs make.
#include "trace/trace.hpp"

namespace trace {
void enter(Lane, Phase) {}
void turn_to(Lane) {}
void did(Lane, std::string_view, std::size_t) {}
void empty_read() {}
Asleep::Asleep(std::string_view) {}
Asleep::~Asleep() = default;
}  // namespace trace
