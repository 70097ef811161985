// A user's shader with everything that it reads, ready for a device. No Vulkan header is needed to use these.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <string>
#include <vector>

namespace lux {

enum class TexelType { floating, signed_integer, unsigned_integer };

struct TexelStack {
  TexelType type = TexelType::floating;
  glm::uvec3 size{1};  // Of the first level; each next one is half as large.
  std::uint32_t layers = 1;
  std::vector<std::vector<std::uint32_t>> levels;  // RGBA by layer, slice and row, top row first.
};

struct ShaderTexture {
  enum class Shape { line, plane, volume, cube };
  // The test by which a shadow sampler finds a point lit: how its depth stands to the red of the texture.
  enum class Compare { none, less_or_equal, greater_or_equal };

  TexelStack texels;  // None for a sampler by itself.
  Shape shape = Shape::plane;
  bool is_array = false;
  bool nearest = false;
  Compare compare = Compare::none;
  bool wraps_sideways = false;
};

struct ShaderResource {
  enum class Kind { uniform_block, storage_block, texture, image, sampler };  // A texture is an image with its sampler.

  Kind kind = Kind::uniform_block;
  std::string name;
  std::uint32_t binding = 0;
  std::string bytes;                    // Of a block.
  std::vector<ShaderTexture> textures;  // Of the others: one, or one for each element of an array of them.
};

// What a module declares that a device must support.
struct ShaderNeeds {
  std::uint32_t spirv_version = 0;  // As in its header.
  std::vector<std::uint32_t> capabilities;
  std::vector<std::string> extensions;
};

// An include of the core that has bindings of its own; see extensions.h.
enum class Extension { none, environment, luminaires, shadows, shadowed_luminaires, shadowed_dielectrics };

// A fragment shader that stands in for the core. It follows shaders/shade_layout.glsl, and leaves an alpha of 0 where
// the driver cut one of its loops short.
struct UserShader {
  std::string spirv;
  std::string half_spirv;  // The same with whatever is mediump rounded to 16 bits; empty if nothing is.
  ShaderNeeds needs;
  std::vector<ShaderResource> resources;
  int most_lights = 32;               // In one pass.
  bool mixes_lights = false;          // Whether those may differ in type and model.
  bool shades_materials = false;      // Then it answers Caller::material, with the whole colour as the diffuse value.
  std::vector<Extension> extensions;  // Those whose lights it shades. It is given what they read.
  bool reads_sky_inputs = false;      // Those of luxprobe/environment/inputs.glsl, which are made only then.
};

}  // namespace lux
