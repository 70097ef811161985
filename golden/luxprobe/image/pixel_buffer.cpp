#include "luxprobe/image/pixel_buffer.h"

#include <new>

#include "luxprobe/base/system.h"

namespace lux {

PixelBuffer::PixelBuffer(std::size_t size) : bytes_(static_cast<std::uint8_t*>(allocate_on_huge_pages(size))) {
  if (bytes_ == nullptr) throw std::bad_alloc();
}

}  // namespace lux
