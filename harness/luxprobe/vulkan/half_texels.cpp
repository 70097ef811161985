#include "luxprobe/vulkan/half_texels.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/gtc/packing.hpp>
#include <glm/vec4.hpp>
#include <glm/vector_relational.hpp>

namespace lux::vk {

std::optional<std::vector<std::uint16_t>> as_half_texels(std::span<const std::uint32_t> words) {
  constexpr float half_rounding = 0x1p-11F;
  std::vector<std::uint16_t> halves;
  glm::vec4 largest(0);  // By channel, or an alpha of 1 would excuse the loss of all the colour.
  glm::vec4 worst_move(0);
  for (const std::uint32_t word : words) {
    const auto value = std::bit_cast<float>(word);
    const auto channel = static_cast<int>(halves.size() % 4);
    halves.push_back(glm::packHalf1x16(value));
    if (!std::isfinite(value)) continue;
    largest[channel] = std::max(largest[channel], std::abs(value));
    worst_move[channel] = std::max(worst_move[channel], std::abs(glm::unpackHalf1x16(halves.back()) - value));
  }
  if (glm::any(glm::greaterThan(worst_move, half_rounding * largest))) return std::nullopt;
  return halves;
}

}  // namespace lux::vk
