// It works as a garbage collector does: any word that looks like a pointer to a block keeps it.
#include "exercise/leaks.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

#ifdef __APPLE__
#include <libproc.h>
#include <mach-o/loader.h>

// As in <mach-o/getsect.h> and <mach-o/ldsyms.h>, which CI's copy of Apple's headers lacks.
extern "C" std::uint8_t* getsegmentdata(const mach_header_64*, const char*, unsigned long*);
extern "C" const mach_header_64 _mh_execute_header;
#else
#include <link.h>
#endif

namespace {

using Address = std::uintptr_t;

// Every block on the heap. The allocator's hooks keep it, on any thread, so it can neither allocate
// nor lock. An address is inverted, so that no search takes it for a pointer, and lies within
// `reach` slots of its hash.
constexpr std::size_t slot_count = 1 << 16;
constexpr std::size_t reach = 64;
Address slots[slot_count + reach];  // NOLINT(modernize-avoid-c-arrays): the hooks call nothing.
bool is_overlooking = false;

__attribute__((no_sanitize("address", "undefined"))) bool swap_slot(Address block, Address from,
                                                                    Address to) {
  const std::size_t first = block / 16 * 0x9E3779B97F4A7C15 >> 48;
  for (std::size_t i = first; i < first + reach; ++i) {
    if (slots[i] == from && __sync_bool_compare_and_swap(&slots[i], from, to)) return true;
  }
  return false;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,performance-no-int-to-ptr): the names are the
// sanitizer's, and this file's job is to take numbers for pointers.
extern "C" std::size_t __sanitizer_get_allocated_size(const volatile void* block);
extern "C" std::size_t __asan_get_alloc_stack(void* block, void** frames, std::size_t most,
                                              int* thread);
extern "C" void __asan_describe_address(void* address);

extern "C" void __sanitizer_malloc_hook(const volatile void* block, std::size_t /*size*/) {
  const auto address = reinterpret_cast<Address>(block);
  // With a block unknown, what it points to would look lost.
  if (!is_overlooking && !swap_slot(address, 0, ~address)) is_overlooking = true;
}

extern "C" void __sanitizer_free_hook(const volatile void* block) {
  const auto address = reinterpret_cast<Address>(block);
  if (!is_overlooking) swap_slot(address, ~address, 0);
}

static bool is_lsan_off = false;

extern "C" int __lsan_is_turned_off() {
  return is_lsan_off ? 1 : 0;
}

namespace {

struct MemoryRange {
  Address start;
  std::size_t size;
};

// The program's own, and not those of its shared libraries.
std::vector<MemoryRange> global_variables() {
  std::vector<MemoryRange> found;
#ifdef __APPLE__
  unsigned long size = 0;
  const std::uint8_t* const start = ::getsegmentdata(&_mh_execute_header, "__DATA", &size);
  found.push_back({reinterpret_cast<Address>(start), size});
#else
  const auto add_first = [](dl_phdr_info* program, std::size_t, void* list) {
    for (int i = 0; i < program->dlpi_phnum; ++i) {
      const auto& part = program->dlpi_phdr[i];
      if (part.p_type != PT_LOAD || (part.p_flags & PF_W) == 0) continue;
      static_cast<std::vector<MemoryRange>*>(list)->push_back(
          {program->dlpi_addr + part.p_vaddr, part.p_memsz});
    }
    return 1;
  };
  ::dl_iterate_phdr(add_first, &found);
#endif
  return found;
}

bool has_other_threads() {
#ifdef __APPLE__
  proc_taskinfo task{};
  ::proc_pidinfo(::getpid(), PROC_PIDTASKINFO, 0, &task, sizeof task);
  return task.pti_threadnum > 1;
#else
  struct stat tasks {};
  return ::stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink > 3;  // Two links are its own.
#endif
}

// Still inverted, and in order.
__attribute__((no_sanitize("address", "undefined"))) std::vector<Address> live_blocks() {
  std::vector<Address> blocks;
  blocks.reserve(slot_count + reach);
  for (const Address slot : slots) {
    if (slot != 0 && ~slot != reinterpret_cast<Address>(blocks.data())) blocks.push_back(slot);
  }
  std::sort(blocks.begin(), blocks.end());
  return blocks;
}

struct Origin {
  void* allocator = nullptr;  // A place in malloc, or in operator new.
  std::size_t depth = 0;
};

Origin origin_of(void* block) {
  std::array<void*, 30> frames{};
  int thread = 0;
  const std::size_t depth = __asan_get_alloc_stack(block, frames.data(), frames.size(), &thread);
  return {frames[0],
          depth == frames.size() ? 0 : depth};  // Cut short, it may not reach the answer.
}

// What malloc has made is the C libraries', whose own variables are not searched.
bool is_from_new(void* block) {
  static const std::array allocators = [] {
    void* const one = ::operator new(1);
    void* const many = ::operator new[](1);
    const std::array found{origin_of(one).allocator, origin_of(many).allocator};
    ::operator delete(one);
    ::operator delete[](many);
    return found;
  }();
  return std::count(allocators.begin(), allocators.end(), origin_of(block).allocator) > 0;
}

// Moves each suspect that the range points into to the list of those that are kept.
__attribute__((no_sanitize("address", "undefined"))) void follow(
    MemoryRange range, std::map<Address, std::size_t>& suspects, std::vector<MemoryRange>& kept) {
  const Address lowest = suspects.begin()->first;
  const Address highest = suspects.rbegin()->first + suspects.rbegin()->second;
  constexpr Address step = sizeof(Address);
  const Address end = range.start + range.size;
  for (Address at = (range.start + step - 1) / step * step; at + step <= end; at += step) {
    const Address word = *reinterpret_cast<const Address*>(at);
    if (word < lowest || word > highest) continue;
    auto suspect = suspects.upper_bound(word);
    if (suspect == suspects.begin()) continue;
    --suspect;
    if (word > suspect->first + suspect->second) continue;
    kept.push_back({suspect->first, suspect->second});
    suspects.erase(suspect);
  }
}

std::vector<Address> older_blocks;

void look_for_leaks() {
  if (is_overlooking) return;
  // Another thread may free a block, or keep one on its stack. One that has ended takes a moment to
  // go.
  for (int naps = 0; has_other_threads(); ++naps) {
    if (naps == 20) return;
    ::usleep(1000);
  }
  const std::vector<Address> blocks = live_blocks();
  std::vector<MemoryRange> kept = global_variables();
  std::map<Address, std::size_t> suspects;
  for (const Address inverted : blocks) {
    void* const block = reinterpret_cast<void*>(~inverted);
    const std::size_t size = __sanitizer_get_allocated_size(block);
    if (std::binary_search(older_blocks.begin(), older_blocks.end(), inverted) ||
        !is_from_new(block)) {
      kept.push_back({~inverted, size});
    } else {
      suspects[~inverted] = size;
    }
  }
  for (std::size_t i = 0; i < kept.size() && !suspects.empty(); ++i)
    follow(kept[i], suspects, kept);
  if (suspects.empty()) return;

  // The longer its stack, the likelier it is to name a line of the answer.
  const auto best = std::max_element(suspects.begin(), suspects.end(), [](auto a, auto b) {
    return origin_of(reinterpret_cast<void*>(a.first)).depth <
           origin_of(reinterpret_cast<void*>(b.first)).depth;
  });
  // In LeakSanitizer's words, so that one reader of reports does for both.
  std::fputs("LeakSanitizer: detected memory leaks\n", stderr);
  __asan_describe_address(reinterpret_cast<void*>(best->first));
  std::fflush(nullptr);
  std::_Exit(1);
}
// NOLINTEND(bugprone-reserved-identifier,performance-no-int-to-ptr)

}  // namespace

void check::look_for_leaks_at_exit() {
  if (is_overlooking) return;
  older_blocks = live_blocks();
  std::atexit(look_for_leaks);
}

void check::overlook_leaks() {
  is_overlooking = is_lsan_off = true;
}
