#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace lux::vk {

// RGBA texels of 32-bit floats as 16-bit ones, which every device can filter. Nothing if some value would move by
// more than a half's rounding of its channel's largest: it is then too large, or they are all too small.
std::optional<std::vector<std::uint16_t>> as_half_texels(std::span<const std::uint32_t> words);

}  // namespace lux::vk
