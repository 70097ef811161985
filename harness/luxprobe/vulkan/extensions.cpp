#include "luxprobe/vulkan/extensions.h"

#include "luxprobe/base/error.h"
#include "luxprobe/vulkan/environment_resources.h"

namespace lux {

Extension extension_for(const Light& light) {
  if (light.type == LightType::environment) return Extension::environment;
  if (light.occluders || light.angle_degrees > 0) return Extension::shadows;
  if (light.image || light.profile) return Extension::luminaires;
  return Extension::none;
}

std::string_view subject_of(Extension extension) {
  switch (extension) {
    case Extension::environment:
      return "an environment";
    case Extension::luminaires:
      return "a light with an image or a profile";
    case Extension::shadows:
      return "shadows, or a sun with a width";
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
      fail("the core cannot shade an image or a profile");

    case Extension::shadows:
      fail("the core cannot shade shadows");

    case Extension::none:
      break;
  }
  return {};
}

}  // namespace lux
