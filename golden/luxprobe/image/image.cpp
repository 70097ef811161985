#include "luxprobe/image/image.h"

#include <algorithm>

#include "luxprobe/base/error.h"

namespace lux {

const ImageChannel* ImageLayout::find(std::string_view channel) const {
  const auto found = std::ranges::find(channels, channel, &ImageChannel::name);
  return found == channels.end() ? nullptr : &*found;
}

ImageLayout interleaved_layout(int width, int height, SampleType type, std::size_t count) {
  const std::size_t step = count * sample_bytes(type);
  ImageLayout layout{.window = {0, 0, width, height},
                     .display_window = {0, 0, width, height},
                     .row_bytes = step * static_cast<std::size_t>(width)};
  for (std::size_t i = 0; i < count; ++i) {
    layout.channels.push_back({std::string(i < 4 ? 1 : 0, "RGBA"[i % 4]), type, i * sample_bytes(type), step});
  }
  return layout;
}

void require_supported_size(std::int64_t width, std::int64_t height) {
  constexpr std::int64_t max_side = 1 << 20;
  if (width < 1 || height < 1) fail("it is damaged: its size is {}x{}", width, height);
  if (width > max_side || height > max_side || width * height > max_image_pixels) {
    fail("{}x{} is past the limit of {} pixels (16384x16384) and {} on a side; split it into smaller images", width,
         height, max_image_pixels, max_side);
  }
}

}  // namespace lux
