#include "luxprobe/image/pixel_buffer.h"

#include <sys/mman.h>

#include <new>

namespace lux {

PixelBuffer::PixelBuffer(std::size_t size) {
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  const std::size_t alignment = size >= huge_page / 4 ? huge_page : 64;
  const std::size_t rounded = (size / alignment + 1) * alignment;
  bytes_.reset(static_cast<std::uint8_t*>(std::aligned_alloc(alignment, rounded)));
  if (!bytes_) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (alignment == huge_page) madvise(bytes_.get(), rounded, MADV_HUGEPAGE);
#endif
}

}  // namespace lux
