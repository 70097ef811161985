#include "luxprobe/vulkan/luminaire_resources.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string>

#include "luxprobe/lights/luminaire_packing.h"
#include "luxprobe/model/luminaire.h"

namespace lux {
namespace {

constexpr std::uint32_t luminaires_binding = 120;

ShaderTexture texture_of(const PackedImage& image) {
  ShaderTexture texture{.texels = {.size = glm::uvec3(image.block.texels, 1)}};
  for (const std::vector<glm::vec4>& level : image.levels) {
    std::memcpy(texture.texels.levels.emplace_back(4 * level.size()).data(), level.data(),
                level.size() * sizeof level[0]);
  }
  return texture;
}

}  // namespace

std::vector<ShaderResource> luminaire_resources(std::span<const Light> lights) {
  static const PackedImage none{.block = {.texels = {1, 1}}, .levels = {{glm::vec4(1, 1, 1, 0)}}};
  const auto textured = std::ranges::find_if(lights, is_textured);
  const PackedImage& image = textured == lights.end() ? none : packed_image_of(*textured);
  const std::vector<std::int32_t> words = pack_luminaires(lights);
  using Kind = ShaderResource::Kind;
  return {{Kind::storage_block, "LuxLuminaireWords", luminaires_binding,
           std::string(reinterpret_cast<const char*>(words.data()), words.size() * sizeof words[0])},
          {Kind::uniform_block, "LuxImageBlock", luminaires_binding + 1,
           std::string(reinterpret_cast<const char*>(&image.block), sizeof image.block)},
          {Kind::texture, "lux_image_levels", luminaires_binding + 2, {}, {texture_of(image)}}};
}

}  // namespace lux
