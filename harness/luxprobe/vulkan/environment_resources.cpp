#include "luxprobe/vulkan/environment_resources.h"

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <utility>

#include "luxprobe/lights/environment.h"
#include "luxprobe/lights/environment_inputs.h"
#include "luxprobe/lights/sky_blurs.h"
#include "luxprobe/model/derived.h"

namespace lux {
namespace {

// A cube's faces lie below each other.
ShaderResource sky_texture(std::string name, std::uint32_t binding, std::span<const SkyTexture> levels,
                           ShaderTexture texture = {}) {
  TexelStack& stack = texture.texels;
  stack.layers = texture.shape == ShaderTexture::Shape::cube ? 6 : 1;
  stack.size = {levels.front().width, static_cast<std::uint32_t>(levels.front().height) / stack.layers, 1};
  for (const SkyTexture& level : levels) {
    std::vector<std::uint32_t>& words = stack.levels.emplace_back(4 * level.values.size());
    std::memcpy(words.data(), level.values.data(), words.size() * sizeof(std::uint32_t));
  }
  ShaderResource resource{.kind = ShaderResource::Kind::texture, .name = std::move(name), .binding = binding};
  resource.textures.push_back(std::move(texture));
  return resource;
}

template <typename Block>
ShaderResource sky_block(std::string name, std::uint32_t binding, const Block& block) {
  return {.name = std::move(name),
          .binding = binding,
          .bytes = std::string(reinterpret_cast<const char*>(&block), sizeof(block))};
}

const std::shared_ptr<const LightImage>& sky_image_of(const Light& light) {
  static const auto white = std::make_shared<const LightImage>(LightImage{2, 1, {glm::vec3(1), glm::vec3(1)}});
  return light.image ? light.image : white;
}

struct SkyInputs {
  SkyTexture image{1, 1};
  std::vector<SkyTexture> cube{{1, 6}};
  SkyTexture albedo{1, 1};
  std::array<glm::vec4, 9> harmonics{};
};

SkyInputs sky_inputs_of(const LightImage& image) {
  constexpr int most_rows = 2048;  // Vulkan guarantees a width of 4096.
  static const SkyTexture albedo = albedo_table();
  return {sharp_map(image, most_rows), prefiltered_cube(image), albedo, sky_harmonics(image)};
}

}  // namespace

std::vector<ShaderResource> environment_resources(std::span<const Light> lights) {
  static const PreparedEnvironment black{.maps = {1, 1}};
  const auto& [sky, maps] = lights.empty() ? black : derived<prepare_environment>(sky_image_of(lights.front()));
  std::vector<ShaderResource> resources;
  resources.push_back(sky_block("LuxSkyBlock", LUX_SKY_BINDING, sky));
  resources.push_back(sky_texture("lux_sky_maps", LUX_SKY_MAPS_BINDING, {&maps, 1}));
  resources.push_back(
      sky_texture("lux_sky_tables", LUX_SKY_TABLES_BINDING, {lights.empty() ? &maps : &environment_tables(), 1}));
  return resources;
}

void add_sky_inputs(std::span<const Light> lights, std::vector<ShaderResource>& resources) {
  static const SkyInputs black;
  const auto& [image, cube, albedo, harmonics] =
      lights.empty() ? black : derived<sky_inputs_of>(sky_image_of(lights.front()));
  resources.push_back(sky_texture("lux_sky_image", LUX_SKY_IMAGE_BINDING, {&image, 1}, {.wraps_sideways = true}));
  resources.push_back(sky_texture("lux_sky_cube", LUX_SKY_CUBE_BINDING, cube, {.shape = ShaderTexture::Shape::cube}));
  resources.push_back(sky_texture("lux_sky_albedo", LUX_SKY_ALBEDO_BINDING, {&albedo, 1}));
  resources.push_back(sky_block("LuxSkyHarmonics", LUX_SKY_HARMONICS_BINDING, harmonics));
}

bool is_sky_input(const ShaderResource& resource) { return resource.binding >= LUX_SKY_IMAGE_BINDING; }

}  // namespace lux
