// What the shade pass is asked, and what it answers. No Vulkan header is needed to use these.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/model/gpu_types.h"

namespace lux {

enum class Stage { fragment, compute };

// What stands between a pass and the light function. All but the first belong to the core's fragment stage, and read
// ShadeJob::parameters.
enum class Caller {
  direct,
  material,        // Takes a LuxMaterial, and gives its colours without its emission.
  plain_material,  // The same through lux_plain, which drops its layers.
  fog,             // Takes a LuxRays; each surface's position ends a ray, whose glow is the specular value.
  distance_field,  // Takes a LuxRays; the surface is moved to where that ray meets the ball, and is black if it misses.
};

struct ShadeJob {
  std::span<const gpu::LuxSurface> surfaces;
  std::span<const gpu::LuxLight> lights;
  bool paired = false;  // Light i alone shines on surface i. Otherwise every light shines on every surface.
  Stage stage = Stage::fragment;
  int row_length = 128;  // An image's own width keeps neighbouring surfaces together, which a GPU runs faster.
  Caller caller = Caller::direct;
  std::span<const std::byte> parameters;
};

struct Shaded {
  std::vector<gpu::LuxLighting> lighting;  // One for each surface.
  double device_seconds = 0;               // For the shading alone, by the device's timestamps.
};

// Something that a user's shader reads.
struct ShaderResource {
  enum class Kind { uniform_block, texture, image, sampler };  // A texture is an image and a sampler in one.

  Kind kind = Kind::uniform_block;
  std::uint32_t binding = 0;
  std::vector<std::uint32_t> words;  // A block's contents, or RGBA32F texels, top row first.
  int width = 1;
  int height = 1;
  bool nearest = false;
};

// A fragment shader that stands in for the core. It follows shaders/shade_layout.glsl, and leaves an alpha of 0 where
// the driver cut one of its loops short.
struct UserShader {
  std::string spirv;
  std::vector<ShaderResource> resources;
  int most_lights = 32;       // In one pass.
  bool mixes_lights = false;  // Whether those may differ in type and model.
};

}  // namespace lux
