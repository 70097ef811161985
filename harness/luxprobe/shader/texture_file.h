// A texture as a file holds it, decoded: any image that luxdiff reads, or a DDS or KTX2 without block compression.
#pragma once

#include "luxprobe/base/files.h"
#include "luxprobe/vulkan/user_shader.h"

namespace lux {

inline constexpr std::size_t max_texels = std::size_t{1} << 26;  // In one texture: 1 GiB once decoded.

struct TextureFile {
  TexelStack texels;
  bool is_cube = false;  // Then each six layers are the faces +X, -X, +Y, -Y, +Z and -Z.
};

// By content, whatever the file is called.
TextureFile read_texture(const Path& file);

}  // namespace lux
