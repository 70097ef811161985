// What the shade pass is asked, and what it answers. No Vulkan header is needed to use these.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/lights/gpu_types.h"

namespace lux {

enum class Stage { fragment, compute };

struct ShadeJob {
  std::span<const gpu::LuxSurface> surfaces;
  std::span<const gpu::LuxLight> lights;
  bool paired = false;  // Light i alone shines on surface i. Otherwise every light shines on every surface.
  Stage stage = Stage::fragment;
  int row_length = 128;  // An image's own width keeps neighbouring surfaces together, which a GPU runs faster.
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

// A fragment shader that stands in for the core. It follows shaders/shade_layout.glsl.
struct UserShader {
  std::string spirv;
  std::vector<ShaderResource> resources;
};

}  // namespace lux
