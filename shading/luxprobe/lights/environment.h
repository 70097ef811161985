// What luxprobe/environment.glsl reads. docs/environment.md says how an engine binds it.
#pragma once

#include <cstddef>
#include <vector>

#include "luxprobe/model/environment_types.h"
#include "luxprobe/model/light.h"
#include "luxprobe/model/light_image.h"

namespace lux {

// RGBA, top row first.
struct SkyTexture {
  int width = 0;
  int height = 0;
  std::vector<glm::vec4> values =
      std::vector<glm::vec4>(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));

  glm::vec4* row(int y) { return values.data() + std::ptrdiff_t{y} * width; }
  const glm::vec4* row(int y) const { return values.data() + std::ptrdiff_t{y} * width; }
};

struct PreparedEnvironment {
  gpu::LuxSky sky{};
  SkyTexture maps;  // At most 2050 x 2290.
};

// It depends on the image alone, so a light may then be turned, dimmed and tinted freely. The image must be valid.
PreparedEnvironment prepare_environment(const LightImage& image);

// The same for every environment.
const SkyTexture& environment_tables();

// The nits that an environment light shows to an eye that looks this way.
Rgb environment_nits(const Light& light, const Vec3& direction);

}  // namespace lux
