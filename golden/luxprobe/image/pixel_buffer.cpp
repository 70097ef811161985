#include "luxprobe/image/pixel_buffer.h"

#include <new>

#include "luxprobe/base/system.h"

namespace lux {

PixelBuffer::PixelBuffer(std::size_t size) {
  const std::size_t huge = size / huge_page_bytes * huge_page_bytes;
  // Small ones are not aligned: glibc seldom reuses such blocks, and a folder of images would make the heap grow.
  void* bytes = huge > 0 ? std::aligned_alloc(huge_page_bytes, huge + huge_page_bytes) : std::malloc(size);
  if (bytes == nullptr) throw std::bad_alloc();
  bytes_.reset(static_cast<std::uint8_t*>(bytes));
  // Not for the last part, since clearing a huge page that is mostly unused costs more than it saves.
  if (huge > 0) prefer_huge_pages(bytes, huge);
}

}  // namespace lux
