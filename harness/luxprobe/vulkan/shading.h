// What the shade pass is asked, and what it answers. No Vulkan header is needed to use these.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "luxprobe/model/light.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux {

enum class Stage { fragment, compute };

// Of what a user's shader declares mediump.
enum class Precision { full, half };

// What stands between a pass and the light function. All but the first belong to the fragment stage, and read
// ShadeJob::parameters. Of those, a user's shader has at most the materials.
enum class Caller {
  direct,
  material,        // Takes a LuxMaterial, and gives its colours without its emission.
  plain_material,  // The same through lux_plain, which drops its layers.
  fog,             // Takes a LuxRays; each surface's position ends a ray, whose glow is the specular value.
  distance_field,  // Takes a LuxRays; the surface is moved to where that ray meets the ball, and is black if it misses.
};

// Two surfaces of a job that are layers of one point: GGX, whose own diffuse light is not wanted, and the
// Fresnel-weighted diffuse. One shadow serves both.
struct Dielectric {
  std::size_t highlight;
  std::size_t diffuse;
};

struct ShadeJob {
  std::span<const gpu::LuxSurface> surfaces;
  std::span<const Light> lights;
  bool paired = false;  // Light i alone shines on surface i. Otherwise every light shines on every surface.
  Stage stage = Stage::fragment;
  int row_length = 128;  // An image's own width keeps neighbouring surfaces together, which a GPU runs faster.
  Caller caller = Caller::direct;
  std::span<const std::byte> parameters;
  Precision precision = Precision::full;
  // For each light, or empty. Culling a light here, and not from `lights`, keeps what the device holds for the rest.
  std::vector<bool> culled;
  std::span<const Dielectric> dielectrics;  // Only for speed.
};

struct Shaded {
  std::vector<gpu::LuxLighting> lighting;  // One for each surface.
  double device_seconds = 0;               // For the shading alone, by the device's timestamps.
};

}  // namespace lux
