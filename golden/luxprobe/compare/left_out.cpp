#include "luxprobe/compare/left_out.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"

namespace lux::diff {
namespace {

// Only what is clearly painted is left out, so that the noise of a lossy mask hides nothing.
std::vector<std::uint8_t> read_mask(const Path& file, int width, int height) {
  const Image image = read_image(file);
  if (image.layout.width() != width || image.layout.height() != height) {
    fail("the mask {} is {}x{}, but the images are {}x{}; give it their size", file.string(), image.layout.width(),
         image.layout.height(), width, height);
  }
  if (color_channels(image.layout) == ColorChannels{}) fail("the mask {} has no R, G, B or Y channel", file.string());
  const ColorReader reader(image.layout, [](double code) { return code; });
  const ImageChannel* alpha = image.layout.find("A");
  const double half_opaque = alpha != nullptr ? full_scale(alpha->type) / 2 : 0;
  const auto count = static_cast<std::size_t>(width);
  std::vector<float> rgb(3 * count);
  std::vector<float> opacity(count, 1);
  std::vector<std::uint8_t> mask;
  mask.reserve(image.layout.pixels());
  for (int y = 0; y < height; ++y) {
    reader.read(image.row(y), 0, count, {rgb.data(), &rgb[count], &rgb[2 * count]});
    if (alpha != nullptr) load_samples(*alpha, image.row(y), 0, opacity);
    for (std::size_t x = 0; x < count; ++x) {
      mask.push_back(std::max({rgb[x], rgb[count + x], rgb[2 * count + x]}) > 0.5F && opacity[x] > half_opaque ? 1 : 0);
    }
  }
  return mask;
}

}  // namespace

LeftOut::LeftOut(const ImageTolerances& tolerances, int width, int height)
    : width_(static_cast<std::size_t>(width)),
      boxes_(tolerances.ignored_boxes),
      mask_(tolerances.mask_file.empty() ? tolerances.mask : read_mask(tolerances.mask_file, width, height)) {
  if (!mask_.empty() && mask_.size() != width_ * static_cast<std::size_t>(height)) {
    fail("the mask has {} pixels, but the images are {}x{}", mask_.size(), width, height);
  }
}

void LeftOut::flag(int x, int y, std::span<std::uint8_t> flags) const {
  if (mask_.empty()) {
    std::ranges::fill(flags, 0);
  } else {
    const std::uint8_t* mask = &mask_[static_cast<std::size_t>(y) * width_ + static_cast<std::size_t>(x)];
    std::transform(mask, mask + flags.size(), flags.begin(), [](std::uint8_t value) { return value != 0; });
  }
  const auto clipped = [&](int column) {
    return flags.begin() + std::clamp(column - x, 0, static_cast<int>(flags.size()));
  };
  for (const PixelBox& box : boxes_) {
    if (y >= box.y && y - box.y < box.height) std::fill(clipped(box.x), clipped(box.x + box.width), 1);
  }
}

bool LeftOut::contains(int x, int y) const {
  std::uint8_t left_out = 0;
  if (!empty()) flag(x, y, {&left_out, 1});
  return left_out != 0;
}

void LeftOut::clear(int x, int y, std::span<float> errors) const {
  if (empty() || errors.empty()) return;
  std::vector<std::uint8_t> flags(errors.size());
  flag(x, y, flags);
  for (std::size_t i = 0; i < errors.size(); ++i) errors[i] = flags[i] != 0 ? 0 : errors[i];
}

std::uint64_t LeftOut::count_kept(const PixelBox& area) const {
  std::vector<std::uint8_t> flags(static_cast<std::size_t>(area.width));
  std::uint64_t kept = flags.size() * static_cast<std::uint64_t>(area.height);
  for (int y = area.y; !empty() && y < area.y + area.height; ++y) {
    flag(area.x, y, flags);
    kept -= static_cast<std::uint64_t>(std::ranges::count(flags, 1));
  }
  return kept;
}

}  // namespace lux::diff
