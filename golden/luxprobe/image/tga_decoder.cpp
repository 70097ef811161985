// Truevision, "TGA File Format Specification", version 2.0.
#include <algorithm>

#include "luxprobe/image/byte_reader.h"
#include "luxprobe/image/packed_pixels.h"

namespace lux {
namespace {

constexpr std::size_t tga_header_bytes = 18;

enum class TgaKind { mapped = 1, true_color, grey };

struct TgaHeader {
  explicit TgaHeader(std::string_view file)
      : id_bytes(little_endian(file, 0, 1)),
        has_map(little_endian(file, 1, 1)),
        type(little_endian(file, 2, 1)),
        first_index(little_endian(file, 3, 2)),
        map_entries(has_map != 0 ? little_endian(file, 5, 2) : 0),
        map_bits(little_endian(file, 7, 1)),
        width(little_endian(file, 12, 2)),
        height(little_endian(file, 14, 2)),
        bits(little_endian(file, 16, 1)),
        descriptor(little_endian(file, 17, 1)) {}

  TgaKind kind() const { return static_cast<TgaKind>(type & ~8U); }
  bool has_runs() const { return (type & 8U) != 0; }
  bool declares_alpha() const { return (descriptor & 15U) != 0; }
  unsigned color_bits() const { return kind() == TgaKind::mapped ? map_bits : bits; }

  std::uint32_t id_bytes, has_map, type, first_index, map_entries, map_bits, width, height, bits, descriptor;
};

BitFields tga_bit_fields(const TgaHeader& header) {
  if (header.kind() == TgaKind::grey) return {{0xFF, 0xFF, 0xFF, header.bits == 16 ? 0xFF00U : 0}};
  if (header.color_bits() > 16) return header.color_bits() == 24 ? rgb888 : argb8888;
  return header.color_bits() == 16 && header.declares_alpha() ? argb1555 : rgb555;
}

// A run may cross the end of a row, as the first version allowed.
std::string expand_tga_runs(ByteReader input, std::size_t pixels, std::size_t pixel_bytes) {
  std::string words;
  while (words.size() < pixels * pixel_bytes) {
    const std::uint8_t packet = input.byte();
    const std::size_t count = (packet & 127U) + 1;
    const std::string_view data = input.take(packet < 128 ? count * pixel_bytes : pixel_bytes);
    for (std::size_t i = 0; i < (packet < 128 ? 1 : count); ++i) words += data;
  }
  if (words.size() > pixels * pixel_bytes) fail_damaged("it holds more pixels than its size says");
  return words;
}

void decode_tga(std::string_view file, bool alpha_is_denied, std::uint8_t* rows) {
  const TgaHeader header(file);
  ByteReader input{file};
  input.take(tga_header_bytes + header.id_bytes);
  const std::size_t entry_bytes = (header.map_bits + 7) / 8;
  const std::string_view map = input.take(header.map_entries * entry_bytes);
  const std::size_t pixels = std::size_t{header.width} * header.height;
  const std::size_t pixel_bytes = (header.bits + 7) / 8;
  const std::string expanded = header.has_runs() ? expand_tga_runs(input, pixels, pixel_bytes) : "";
  const std::string_view words = header.has_runs() ? expanded : input.take(pixels * pixel_bytes);

  if (header.kind() == TgaKind::mapped) {
    std::vector<std::uint8_t> palette(std::size_t{4} * header.map_entries);
    tga_bit_fields(header).unpack(map, entry_bytes, SampleType::code8, palette.data());
    for (std::size_t i = 0; i < pixels; ++i) {
      const std::size_t index = little_endian(words, i * pixel_bytes, pixel_bytes) - header.first_index;
      if (index >= header.map_entries) fail_damaged("a pixel lies outside its palette");
      std::copy_n(&palette[4 * index], 4, rows + 4 * i);
    }
  } else {
    tga_bit_fields(header).unpack(words, pixel_bytes, SampleType::code8, rows);
  }
  if (!header.declares_alpha() || alpha_is_denied) make_opaque_if_alpha_is_unused({rows, 4 * pixels});
}

// Empty if the file has none.
std::string_view tga_extension_area(std::string_view file) {
  using namespace std::string_view_literals;
  constexpr std::size_t footer_bytes = 26;
  if (file.size() < tga_header_bytes + footer_bytes || !file.ends_with("TRUEVISION-XFILE.\0"sv)) return {};
  const std::size_t offset = little_endian(file, file.size() - footer_bytes, 4);
  return offset == 0 ? "" : bytes_at(file, offset, 495);
}

// Returns whether it says that the alpha bits hold no alpha.
bool read_tga_extension(std::string_view area, ImageLayout& layout) {
  const auto field = [&](std::size_t at, std::size_t size) { return little_endian(area, at, size); };
  layout.pixel_aspect = aspect_of_density(field(476, 2), field(474, 2));
  if (field(478, 2) != 0 && field(480, 2) != 0) layout.tags.gamma = 1.0 * field(480, 2) / field(478, 2);
  if (field(482, 4) != 0) fail_unsupported("a TGA with a colour correction table");
  constexpr std::uint32_t straight_alpha = 3;
  constexpr std::uint32_t premultiplied_alpha = 4;
  layout.premultiplied = field(494, 1) == premultiplied_alpha;
  return !area.empty() && field(494, 1) < straight_alpha;
}

}  // namespace

bool starts_as_tga(std::string_view bytes) {
  const TgaHeader header(bytes);
  const auto is_color = [](unsigned bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; };
  const bool whole_bytes = header.bits == 8 || header.bits == 16;
  const bool suits_kind = (header.kind() == TgaKind::mapped && whole_bytes && header.map_entries > 0) ||
                          (header.kind() == TgaKind::true_color && is_color(header.bits)) ||
                          (header.kind() == TgaKind::grey && (whole_bytes || header.bits == 1));
  return bytes.size() >= tga_header_bytes && suits_kind && header.has_map <= 1 &&
         (header.map_entries == 0 || is_color(header.map_bits)) && header.width > 0 && header.height > 0 &&
         (header.descriptor & 15U) <= 8;
}

std::unique_ptr<ImageDecoder> open_tga(std::string_view bytes) {
  const TgaHeader header(bytes);
  require_supported_size(header.width, header.height);
  if (header.bits == 1) fail_unsupported("a TGA of one bit a pixel");
  if (header.descriptor >> 6 != 0) fail_unsupported("a TGA with interleaved rows");
  ImageLayout layout =
      interleaved_layout(static_cast<int>(header.width), static_cast<int>(header.height), SampleType::code8);
  const bool alpha_is_denied = read_tga_extension(tga_extension_area(bytes), layout);
  using enum Orientation;
  constexpr std::array origins{bottom_left, bottom_right, top_left, top_right};
  return whole_part_decoder(
      {{layout, std::bind_front(decode_tga, bytes, alpha_is_denied), origins[header.descriptor >> 4]}});
}

}  // namespace lux
