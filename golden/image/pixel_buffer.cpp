#include "luxprobe/image/pixel_buffer.h"

#include <new>

#include "luxprobe/support/system.h"

namespace lux {

PixelBuffer::PixelBuffer(std::size_t size) {
  const std::size_t alignment = size >= huge_page_bytes / 4 ? huge_page_bytes : 64;
  const std::size_t rounded = (size / alignment + 1) * alignment;
  bytes_.reset(static_cast<std::uint8_t*>(std::aligned_alloc(alignment, rounded)));
  if (!bytes_) throw std::bad_alloc();
  if (alignment == huge_page_bytes) prefer_huge_pages(bytes_.get(), rounded);
}

}  // namespace lux
