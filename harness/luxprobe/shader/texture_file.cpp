#include "luxprobe/shader/texture_file.h"

#include <zstd.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <glm/common.hpp>

#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/shader/shader_options.h"
#include "luxprobe/shader/texel_format.h"

namespace lux {
namespace {

constexpr std::string_view dds_signature = "DDS ";
constexpr std::string_view ktx2_signature = "\xABKTX 20\xBB\r\n\x1A\n";
constexpr std::uint32_t cube_faces = 6;

// Both formats are little-endian, as every Vulkan host is.
struct DdsHeader {
  std::uint32_t signature, size, flags, height, width, pitch, depth, levels, reserved[11];
  std::uint32_t format_size, format_flags, four_cc, bits, masks[4];
  std::uint32_t caps, caps2, unused[3];
};

struct DdsExtension {
  std::uint32_t format, dimension, flags, layers, unused;
};

struct Ktx2Header {
  char signature[12];
  std::uint32_t format, type_size, width, height, depth, layers, faces, levels, supercompression, index[8];
};

struct Ktx2Level {
  std::uint64_t offset, bytes, inflated_bytes;
};

class Container {
 public:
  Container(std::string_view bytes, const Path& file) : bytes_(bytes), file_(file.string()) {}

  // Microsoft's "Programming Guide for DDS". Each layer holds all its levels.
  TextureFile read_dds() const {
    constexpr std::uint32_t has_four_cc = 0x4, is_cube = 0x200, all_faces = 0xFC00, is_volume = 0x200000;
    constexpr std::uint32_t extension_is_cube = 0x4, extension_volume = 4;
    const auto header = read<DdsHeader>(0);
    const bool by_number = (header.format_flags & has_four_cc) != 0;
    const bool extended = by_number && std::memcmp(&header.four_cc, "DX10", 4) == 0;
    const DdsExtension extension = extended ? read<DdsExtension>(sizeof header) : DdsExtension{};
    const TexelFormat format = known(extended    ? dxgi_format(extension.format)
                                     : by_number ? direct3d9_format(header.four_cc)
                                                 : masked_format(header));
    const bool cube = extended ? (extension.flags & extension_is_cube) != 0 : (header.caps2 & is_cube) != 0;
    if (cube && !extended && (header.caps2 & all_faces) != all_faces) fail("{} lacks some faces of its cube", file_);
    const bool volume = extended ? extension.dimension == extension_volume : (header.caps2 & is_volume) != 0;

    TextureFile texture =
        blank(format, {header.width, header.height, volume ? header.depth : 1}, extension.layers, cube, header.levels);
    std::size_t offset = sizeof header + (extended ? sizeof extension : 0);
    for (std::uint32_t layer = 0; layer < texture.texels.layers; ++layer) {
      for (std::size_t level = 0; level < texture.texels.levels.size(); ++level) {
        const std::size_t size = texels_in_layer(texture.texels, level) * format.bytes;
        decode_texels(format, part(offset, size), texture.texels.levels[level]);
        offset += size;
      }
    }
    return texture;
  }

  // Khronos's KTX File Format Specification 2.0. Each level holds all its layers.
  TextureFile read_ktx2() const {
    constexpr std::uint32_t zstandard = 2;
    const auto header = read<Ktx2Header>(0);
    const TexelFormat format = known(vulkan_format(header.format));
    if (header.supercompression != 0 && header.supercompression != zstandard) {
      fail("{} is supercompressed, and not by Zstandard; save it with that, or with none", file_);
    }
    TextureFile texture = blank(format, {header.width, header.height, header.depth}, header.layers,
                                header.faces == cube_faces, header.levels);
    for (std::size_t level = 0; level < texture.texels.levels.size(); ++level) {
      const auto place = read<Ktx2Level>(sizeof header + level * sizeof(Ktx2Level));
      const std::size_t size = texels_in_layer(texture.texels, level) * texture.texels.layers * format.bytes;
      std::string_view stored = part(place.offset, place.bytes);
      std::string inflated;
      if (header.supercompression == zstandard && place.inflated_bytes == size) {
        inflated.resize(size);
        const bool whole = ZSTD_decompress(inflated.data(), size, stored.data(), stored.size()) == size;
        stored = whole ? std::string_view(inflated) : "";
      }
      if (stored.size() != size)
        fail("{} is damaged: level {} is not of the size that its header states", file_, level);
      decode_texels(format, stored, texture.texels.levels[level]);
    }
    return texture;
  }

 private:
  std::string_view part(std::uint64_t offset, std::uint64_t size) const {
    if (offset > bytes_.size() || size > bytes_.size() - offset) fail("{} is cut short", file_);
    return bytes_.substr(offset, size);
  }

  template <typename T>
  T read(std::size_t offset) const {
    T value;
    std::memcpy(&value, part(offset, sizeof value).data(), sizeof value);
    return value;
  }

  TexelFormat known(const std::optional<TexelFormat>& format) const {
    if (!format) fail("{} is block-compressed, or of a rare format; save it as plain RGBA of 8, 16 or 32 bits", file_);
    return *format;
  }

  // Luminance stays in red, as Direct3D 10 and later load it.
  static std::optional<TexelFormat> masked_format(const DdsHeader& header) {
    constexpr std::uint32_t has_alpha = 0x3, is_yuv = 0x200, is_signed = 0x80000;
    if (header.bits == 0 || header.bits > 32 || header.bits % 8 != 0 || (header.format_flags & is_yuv) != 0) return {};
    using enum TexelFormat::Encoding;
    TexelFormat format{(header.format_flags & is_signed) != 0 ? snorm : unorm, header.bits / 8};
    for (std::size_t i = 0; i < ((header.format_flags & (has_alpha | is_signed)) != 0 ? 4 : 3); ++i) {
      format.rgba[i] = {static_cast<unsigned>(std::countr_zero(header.masks[i])),
                        static_cast<unsigned>(std::popcount(header.masks[i]))};
    }
    return format;
  }

  // A header says 0 for a dimension or a count that it does not use.
  TextureFile blank(const TexelFormat& format, glm::uvec3 size, std::uint32_t layers, bool is_cube,
                    std::uint32_t levels) const {
    if (size.x == 0) fail("{} is damaged: it has no width", file_);
    size = glm::max(size, 1U);
    const double all_layers = std::max(layers, 1U) * double{is_cube ? cube_faces : 1.0};
    if (all_layers * size.x * size.y * size.z > max_texels) fail("{} has more than {} texels", file_, max_texels);
    if (levels > 32 || (levels > 1 && std::max({size.x, size.y, size.z}) >> (levels - 1) == 0)) {
      fail("{} is damaged: it has more levels than its size allows", file_);
    }
    TextureFile texture{{type_of(format), size, static_cast<std::uint32_t>(all_layers)}, is_cube};
    texture.texels.levels.resize(std::max(levels, 1U));
    return texture;
  }

  static std::size_t texels_in_layer(const TexelStack& texels, std::size_t level) {
    const glm::uvec3 size = glm::max(texels.size >> static_cast<unsigned>(level), 1U);
    return std::size_t{size.x} * size.y * size.z;
  }

  std::string_view bytes_;
  std::string file_;
};

}  // namespace

TextureFile read_texture(const Path& file) {
  const std::string bytes = read_file(file, max_texture_bytes);
  if (bytes.starts_with(dds_signature)) return Container(bytes, file).read_dds();
  if (bytes.starts_with(ktx2_signature)) return Container(bytes, file).read_ktx2();
  if (bytes.starts_with("\xABKTX 11")) fail("{} is KTX 1; convert it with ktx2ktx2", file.string());

  const Image image = decode_image(bytes, file.string());
  const std::vector<float> rgba = to_rgba(image);
  TextureFile texture{{.size = glm::uvec3(image.layout.width(), image.layout.height(), 1)}};
  std::ranges::transform(rgba, texture.texels.levels.emplace_back(rgba.size()).begin(),
                         [](float value) { return std::bit_cast<std::uint32_t>(value); });
  return texture;
}

}  // namespace lux
