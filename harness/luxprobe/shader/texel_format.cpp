#include "luxprobe/shader/texel_format.h"

#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <glm/gtc/packing.hpp>
#include <map>

#include "luxprobe/image/color.h"

namespace lux {
namespace {

using Encoding = TexelFormat::Encoding;

// Vulkan numbers the formats of one layout in a row, in the order of these encodings. The gaps are the scaled ones.
using Encodings = std::vector<std::optional<Encoding>>;
Encodings encodings_of(unsigned bits) {
  using enum Encoding;
  if (bits == 32) return {uint, sint, floating};
  return {unorm, snorm, std::nullopt, std::nullopt, uint, sint, bits == 8 ? srgb : floating};
}

struct Layout {
  VkFormat first;
  unsigned bits;
  std::string_view order;
};

constexpr Layout layouts[] = {{VK_FORMAT_R8_UNORM, 8, "r"},           {VK_FORMAT_R8G8_UNORM, 8, "rg"},
                              {VK_FORMAT_R8G8B8_UNORM, 8, "rgb"},     {VK_FORMAT_B8G8R8_UNORM, 8, "bgr"},
                              {VK_FORMAT_R8G8B8A8_UNORM, 8, "rgba"},  {VK_FORMAT_B8G8R8A8_UNORM, 8, "bgra"},
                              {VK_FORMAT_R16_UNORM, 16, "r"},         {VK_FORMAT_R16G16_UNORM, 16, "rg"},
                              {VK_FORMAT_R16G16B16_UNORM, 16, "rgb"}, {VK_FORMAT_R16G16B16A16_UNORM, 16, "rgba"},
                              {VK_FORMAT_R32_UINT, 32, "r"},          {VK_FORMAT_R32G32_UINT, 32, "rg"},
                              {VK_FORMAT_R32G32B32_UINT, 32, "rgb"},  {VK_FORMAT_R32G32B32A32_UINT, 32, "rgba"}};

TexelFormat format_in(const Layout& layout, Encoding encoding) {
  TexelFormat format{encoding, layout.order.size() * layout.bits / 8};
  for (unsigned i = 0; i < layout.order.size(); ++i) {
    format.rgba.at(std::string_view("rgba").find(layout.order[i])) = {i * layout.bits, layout.bits};
  }
  return format;
}

std::optional<TexelFormat> through(const std::map<std::uint32_t, VkFormat>& table, std::uint32_t number) {
  const auto found = table.find(number);
  return found == table.end() ? std::nullopt : vulkan_format(found->second);
}

// No channel crosses a 32-bit word.
std::uint32_t bits_of(const std::array<std::uint32_t, 4>& texel, const TexelFormat::Channel& channel) {
  return texel.at(channel.first_bit / 32) >> channel.first_bit % 32 & ~0U >> (32 - channel.bits);
}

std::uint32_t decode_channel(const TexelFormat& format, const std::array<std::uint32_t, 4>& texel, std::size_t index) {
  const auto word = [](double value) { return std::bit_cast<std::uint32_t>(static_cast<float>(value)); };
  const unsigned bits = format.rgba[index].bits;
  if (bits == 0) return index < 3 ? 0 : type_of(format) == TexelType::floating ? word(1) : 1;

  const std::uint32_t code = bits_of(texel, format.rgba[index]);
  const std::int32_t signed_code = static_cast<std::int32_t>(code << (32 - bits)) >> (32 - bits);
  const double top = std::ldexp(1.0, static_cast<int>(bits)) - 1;
  switch (format.encoding) {
    case Encoding::unorm:
      return word(code / top);
    case Encoding::snorm:
      return word(std::max(signed_code / std::floor(top / 2), -1.0));
    case Encoding::srgb:
      return word(index < 3 ? srgb_decode(code / top) : code / top);
    case Encoding::uint:
      return code;
    case Encoding::sint:
      return static_cast<std::uint32_t>(signed_code);
    case Encoding::shared_exponent:
      return word(std::ldexp(code, static_cast<int>(texel[0] >> 27) - 24));
    case Encoding::floating:
      break;
  }
  if (bits == 32) return code;
  // Floats of 10 and 11 bits are halves without the sign and the last digits.
  return word(glm::unpackHalf1x16(static_cast<std::uint16_t>(bits == 16 ? code : code << (15 - bits))));
}

}  // namespace

std::optional<TexelFormat> vulkan_format(std::uint32_t number) {
  switch (number) {
    case VK_FORMAT_A2B10G10R10_UNORM_PACK32:
      return {{Encoding::unorm, 4, {{{0, 10}, {10, 10}, {20, 10}, {30, 2}}}}};
    case VK_FORMAT_B10G11R11_UFLOAT_PACK32:
      return {{Encoding::floating, 4, {{{0, 11}, {11, 11}, {22, 10}}}}};
    case VK_FORMAT_E5B9G9R9_UFLOAT_PACK32:
      return {{Encoding::shared_exponent, 4, {{{0, 9}, {9, 9}, {18, 9}}}}};
    case VK_FORMAT_D16_UNORM:
      return vulkan_format(VK_FORMAT_R16_UNORM);
    case VK_FORMAT_D32_SFLOAT:
      return vulkan_format(VK_FORMAT_R32_SFLOAT);
    default:
      break;
  }
  for (const Layout& layout : layouts) {
    const Encodings encodings = encodings_of(layout.bits);
    const std::uint32_t place = number - layout.first;
    if (place < encodings.size() && encodings[place]) return format_in(layout, *encodings[place]);
  }
  return std::nullopt;
}

std::optional<TexelFormat> dxgi_format(std::uint32_t number) {
  static const std::map<std::uint32_t, VkFormat> table = {{2, VK_FORMAT_R32G32B32A32_SFLOAT},
                                                          {3, VK_FORMAT_R32G32B32A32_UINT},
                                                          {4, VK_FORMAT_R32G32B32A32_SINT},
                                                          {6, VK_FORMAT_R32G32B32_SFLOAT},
                                                          {7, VK_FORMAT_R32G32B32_UINT},
                                                          {8, VK_FORMAT_R32G32B32_SINT},
                                                          {10, VK_FORMAT_R16G16B16A16_SFLOAT},
                                                          {11, VK_FORMAT_R16G16B16A16_UNORM},
                                                          {12, VK_FORMAT_R16G16B16A16_UINT},
                                                          {13, VK_FORMAT_R16G16B16A16_SNORM},
                                                          {14, VK_FORMAT_R16G16B16A16_SINT},
                                                          {16, VK_FORMAT_R32G32_SFLOAT},
                                                          {17, VK_FORMAT_R32G32_UINT},
                                                          {18, VK_FORMAT_R32G32_SINT},
                                                          {24, VK_FORMAT_A2B10G10R10_UNORM_PACK32},
                                                          {26, VK_FORMAT_B10G11R11_UFLOAT_PACK32},
                                                          {28, VK_FORMAT_R8G8B8A8_UNORM},
                                                          {29, VK_FORMAT_R8G8B8A8_SRGB},
                                                          {30, VK_FORMAT_R8G8B8A8_UINT},
                                                          {31, VK_FORMAT_R8G8B8A8_SNORM},
                                                          {32, VK_FORMAT_R8G8B8A8_SINT},
                                                          {34, VK_FORMAT_R16G16_SFLOAT},
                                                          {35, VK_FORMAT_R16G16_UNORM},
                                                          {36, VK_FORMAT_R16G16_UINT},
                                                          {37, VK_FORMAT_R16G16_SNORM},
                                                          {38, VK_FORMAT_R16G16_SINT},
                                                          {40, VK_FORMAT_D32_SFLOAT},
                                                          {41, VK_FORMAT_R32_SFLOAT},
                                                          {42, VK_FORMAT_R32_UINT},
                                                          {43, VK_FORMAT_R32_SINT},
                                                          {49, VK_FORMAT_R8G8_UNORM},
                                                          {50, VK_FORMAT_R8G8_UINT},
                                                          {51, VK_FORMAT_R8G8_SNORM},
                                                          {52, VK_FORMAT_R8G8_SINT},
                                                          {54, VK_FORMAT_R16_SFLOAT},
                                                          {55, VK_FORMAT_D16_UNORM},
                                                          {56, VK_FORMAT_R16_UNORM},
                                                          {57, VK_FORMAT_R16_UINT},
                                                          {58, VK_FORMAT_R16_SNORM},
                                                          {59, VK_FORMAT_R16_SINT},
                                                          {61, VK_FORMAT_R8_UNORM},
                                                          {62, VK_FORMAT_R8_UINT},
                                                          {63, VK_FORMAT_R8_SNORM},
                                                          {64, VK_FORMAT_R8_SINT},
                                                          {67, VK_FORMAT_E5B9G9R9_UFLOAT_PACK32},
                                                          {87, VK_FORMAT_B8G8R8A8_UNORM},
                                                          {91, VK_FORMAT_B8G8R8A8_SRGB}};
  return through(table, number);
}

std::optional<TexelFormat> direct3d9_format(std::uint32_t number) {
  static const std::map<std::uint32_t, VkFormat> table = {
      {36, VK_FORMAT_R16G16B16A16_UNORM}, {110, VK_FORMAT_R16G16B16A16_SNORM},  {111, VK_FORMAT_R16_SFLOAT},
      {112, VK_FORMAT_R16G16_SFLOAT},     {113, VK_FORMAT_R16G16B16A16_SFLOAT}, {114, VK_FORMAT_R32_SFLOAT},
      {115, VK_FORMAT_R32G32_SFLOAT},     {116, VK_FORMAT_R32G32B32A32_SFLOAT}};
  return through(table, number);
}

TexelType type_of(const TexelFormat& format) {
  if (format.encoding == Encoding::uint) return TexelType::unsigned_integer;
  return format.encoding == Encoding::sint ? TexelType::signed_integer : TexelType::floating;
}

void decode_texels(const TexelFormat& format, std::string_view bytes, std::vector<std::uint32_t>& rgba) {
  for (; bytes.size() >= format.bytes; bytes.remove_prefix(format.bytes)) {
    std::array<std::uint32_t, 4> texel{};
    std::memcpy(texel.data(), bytes.data(), format.bytes);
    for (std::size_t channel = 0; channel < 4; ++channel) rgba.push_back(decode_channel(format, texel, channel));
  }
}

}  // namespace lux
