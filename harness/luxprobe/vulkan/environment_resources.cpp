#include "luxprobe/vulkan/environment_resources.h"

#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <utility>

#include "luxprobe/lights/environment.h"
#include "luxprobe/model/derived.h"

namespace lux {
namespace {

ShaderResource texture_of(std::string name, std::uint32_t binding, const SkyTexture& texels) {
  ShaderResource resource{.kind = ShaderResource::Kind::texture, .name = std::move(name), .binding = binding};
  TexelStack& stack = resource.textures.emplace_back().texels;
  stack.size = {texels.width, texels.height, 1};
  std::vector<std::uint32_t>& words = stack.levels.emplace_back(4 * texels.values.size());
  std::memcpy(words.data(), texels.values.data(), words.size() * sizeof(std::uint32_t));
  return resource;
}

std::vector<ShaderResource> resources_for(const PreparedEnvironment& prepared, const SkyTexture& tables) {
  std::vector<ShaderResource> resources;
  resources.push_back({.name = "LuxSkyBlock",
                       .binding = LUX_SKY_BINDING,
                       .bytes = std::string(reinterpret_cast<const char*>(&prepared.sky), sizeof(prepared.sky))});
  resources.push_back(texture_of("lux_sky_maps", LUX_SKY_MAPS_BINDING, prepared.maps));
  resources.push_back(texture_of("lux_sky_tables", LUX_SKY_TABLES_BINDING, tables));
  return resources;
}

}  // namespace

std::vector<ShaderResource> environment_resources(std::span<const Light> lights) {
  if (lights.empty()) return resources_for({.maps = {1, 1}}, {1, 1});
  static const auto white = std::make_shared<const LightImage>(LightImage{2, 1, {glm::vec3(1), glm::vec3(1)}});
  const std::shared_ptr<const LightImage>& image = lights.front().image ? lights.front().image : white;
  return resources_for(derived<prepare_environment>(image), environment_tables());
}

}  // namespace lux
