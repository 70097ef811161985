// The uncompressed formats of DDS and KTX2.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "luxprobe/vulkan/user_shader.h"

namespace lux {

struct TexelFormat {
  enum class Encoding { unorm, snorm, srgb, uint, sint, floating, shared_exponent };
  struct Channel {
    unsigned first_bit = 0;
    unsigned bits = 0;  // None if the format lacks it.
  };

  Encoding encoding = Encoding::unorm;
  std::size_t bytes = 0;
  std::array<Channel, 4> rgba{};
};

// Each is empty if the number names no format that we decode.
std::optional<TexelFormat> vulkan_format(std::uint32_t number);
std::optional<TexelFormat> dxgi_format(std::uint32_t number);
std::optional<TexelFormat> direct3d9_format(std::uint32_t number);

TexelType type_of(const TexelFormat& format);

// Appends the texels as a sampler would return them: four words each, and 0, 0, 0, 1 for the channels that are absent.
void decode_texels(const TexelFormat& format, std::string_view bytes, std::vector<std::uint32_t>& rgba);

}  // namespace lux
