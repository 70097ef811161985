#include <malloc.h>
#include <sys/mman.h>

#include <cstdint>
#include <cstdlib>

#include "luxprobe/base/system.h"

namespace lux {

constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

void* allocate_on_huge_pages(std::size_t bytes) {
  const std::size_t huge = bytes / huge_page_bytes * huge_page_bytes;
  // Small ones are not aligned: glibc seldom reuses such blocks, and a folder of images would make the heap grow.
  if (huge == 0) return std::malloc(bytes);
  void* memory = std::aligned_alloc(huge_page_bytes, huge + huge_page_bytes);
  // Not for the last part, since clearing a huge page that is mostly unused costs more than it saves.
  if (memory != nullptr) madvise(memory, huge, MADV_HUGEPAGE);
  return memory;
}

void keep_freed_memory() {
  // glibc would grow to these values by itself, once it had seen large blocks.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
}

void start_heap_on_huge_page() {
  keep_freed_memory();  // So that the block below comes from the heap, and stays in it.
  // malloc writes a header at each end of a block, and a page that is touched stays small. So the block is larger than
  // the page, and all before the page is then given to a block that is never used.
  void* const block = std::malloc(3 * huge_page_bytes);
  if (block == nullptr) return;
  const std::size_t lead = huge_page_bytes - reinterpret_cast<std::uintptr_t>(block) % huge_page_bytes;
  madvise(static_cast<char*>(block) + lead, huge_page_bytes, MADV_HUGEPAGE);
  [[maybe_unused]] static void* volatile const padding = std::realloc(block, lead);
}

}  // namespace lux
