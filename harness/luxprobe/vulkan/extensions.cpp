#include "luxprobe/vulkan/extensions.h"

#include <cstring>

#include "luxprobe/base/error.h"
#include "luxprobe/lights/shadow_tree.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/model/occluders.h"
#include "luxprobe/vulkan/environment_resources.h"
#include "luxprobe/vulkan/luminaire_resources.h"

namespace lux {
namespace {

ShaderResource shadow_resource(std::span<const Light> lights) {
  const std::vector<glm::vec4> words = shadow_trees(lights);
  ShaderResource resource{
      .kind = ShaderResource::Kind::texture, .name = "lux_shadow_tree", .binding = LUX_SHADOW_TREE_BINDING};
  ShaderTexture& texture = resource.textures.emplace_back(ShaderTexture{.nearest = true});
  texture.texels.size = {LUX_SHADOW_TREE_WIDTH, words.size() / LUX_SHADOW_TREE_WIDTH, 1};
  std::memcpy(texture.texels.levels.emplace_back(4 * words.size()).data(), words.data(),
              words.size() * sizeof(glm::vec4));
  return resource;
}

}  // namespace

Extension extension_for(const Light& light) {
  if (light.type == LightType::environment) return Extension::environment;
  if (light.occluders && is_luminaire(light)) return Extension::shadowed_luminaires;
  if (light.occluders || is_wide_sun(light)) return Extension::shadows;
  if (is_luminaire(light)) return Extension::luminaires;
  return Extension::none;
}

std::string_view subject_of(Extension extension) {
  switch (extension) {
    case Extension::environment:
      return "an environment";
    case Extension::luminaires:
      return "a light with an image or a profile";
    case Extension::shadows:
    case Extension::shadowed_dielectrics:
      return "shadows, or a sun with a width";
    case Extension::shadowed_luminaires:
      return "the shadows of a light with an image or a profile";
    case Extension::none:
      break;
  }
  return "a plain light";
}

std::vector<ShaderResource> resources_of(Extension extension, [[maybe_unused]] std::span<const Light> lights) {
  switch (extension) {
    case Extension::environment:
      return environment_resources(lights);

    case Extension::luminaires:
      return luminaire_resources(lights);

    case Extension::shadows:
    case Extension::shadowed_dielectrics:
      return {shadow_resource(lights)};

    case Extension::shadowed_luminaires: {
      std::vector<ShaderResource> resources = luminaire_resources(lights);
      resources.push_back(shadow_resource(lights));
      return resources;
    }

    case Extension::none:
      break;
  }
  return {};
}

}  // namespace lux
