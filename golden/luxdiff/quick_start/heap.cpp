#include "luxdiff/quick_start/heap.h"

#include <malloc.h>

#include <cstdint>
#include <cstdlib>

#include "luxprobe/base/system.h"

namespace lux {

void start_heap_on_huge_page() {
  // So that the block below comes from the heap, and stays in it. glibc would grow to these values by itself, once it
  // had seen large blocks.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
  // malloc writes a header at each end of a block, and a page that is touched stays small. So the block is larger than
  // the page, and all before the page is then given to a block that is never used.
  void* const block = std::malloc(3 * huge_page_bytes);
  if (block == nullptr) return;
  const std::size_t lead = huge_page_bytes - reinterpret_cast<std::uintptr_t>(block) % huge_page_bytes;
  prefer_huge_pages(static_cast<char*>(block) + lead, huge_page_bytes);
  [[maybe_unused]] static void* volatile const padding = std::realloc(block, lead);
}

}  // namespace lux
