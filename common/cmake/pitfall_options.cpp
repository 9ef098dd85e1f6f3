// For pitfalls that are built with AddressSanitizer. The course's libraries are not, and under
// libc++ a container that is shared with them would look as if it had overflowed.

// NOLINTNEXTLINE(bugprone-reserved-identifier): the name is the sanitizer's.
extern "C" const char* __asan_default_options() {
  return "detect_stack_use_after_return=1:detect_container_overflow=0:print_legend=0";
}
