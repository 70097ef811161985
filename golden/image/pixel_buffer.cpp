#include "luxprobe/image/pixel_buffer.h"

#include <new>

#include "luxprobe/support/system.h"

namespace lux {

PixelBuffer::PixelBuffer(std::size_t size) {
  const std::size_t alignment = size >= huge_page_bytes ? huge_page_bytes : 64;
  const std::size_t whole = size / alignment * alignment;
  bytes_.reset(static_cast<std::uint8_t*>(std::aligned_alloc(alignment, whole + alignment)));
  if (!bytes_) throw std::bad_alloc();
  // Not the last part, since clearing a huge page that is mostly unused costs more than it saves.
  if (alignment == huge_page_bytes) prefer_huge_pages(bytes_.get(), whole);
}

}  // namespace lux
