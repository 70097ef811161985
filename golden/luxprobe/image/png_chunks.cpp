#include "luxprobe/image/png_chunks.h"

#include <isa-l/crc.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "luxprobe/base/error.h"
#include "luxprobe/image/big_endian.h"
#include "luxprobe/image/decoder.h"
#include "luxprobe/image/exif.h"
#include "luxprobe/image/icc_profile.h"
#include "luxprobe/image/inflater.h"
#include "luxprobe/image/packed_pixels.h"

namespace lux::png {
namespace {

constexpr std::size_t best_deflate_ratio = 1032;

std::uint32_t crc_of(std::string_view bytes) {
  return crc32_gzip_refl(0, reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

void require(bool valid, const Chunk& chunk) {
  if (!valid) fail_damaged(fmt::format("its {} chunk is invalid or out of place", chunk.type));
}

bool is_critical(const Chunk& chunk) { return chunk.type[0] <= 'Z'; }

Header read_ihdr(const Chunk& chunk) {
  require(chunk.type == "IHDR" && chunk.data.size() == 13, chunk);
  const auto byte = [&](std::size_t offset) { return big_endian(chunk.data, offset, 1); };
  const std::uint32_t width = big_endian(chunk.data, 0, 4);
  const std::uint32_t height = big_endian(chunk.data, 4, 4);
  require_supported_size(width, height);

  // For each colour type, the sum of its depths, which are powers of two.
  constexpr std::array<unsigned, 7> depths{1 + 2 + 4 + 8 + 16, 0, 8 + 16, 1 + 2 + 4 + 8, 8 + 16, 0, 8 + 16};
  const unsigned depth = byte(8);
  require(byte(9) < depths.size() && std::has_single_bit(depth) && (depths[byte(9)] & depth) != 0, chunk);
  require(byte(10) == 0 && byte(11) == 0 && byte(12) <= 1, chunk);
  return {static_cast<int>(width), static_cast<int>(height), depth, static_cast<ColorType>(byte(9)), byte(12) == 1};
}

void read_palette(const Chunk& chunk, Header& header) {
  const std::size_t size = chunk.data.size();
  require(header.palette.empty() && size > 0 && size <= 768 && size % 3 == 0, chunk);
  const auto byte = [&](std::size_t offset) { return static_cast<std::uint8_t>(chunk.data[offset]); };
  for (std::size_t i = 0; i < size; i += 3) header.palette.push_back({byte(i), byte(i + 1), byte(i + 2), 255});
}

void read_transparency(const Chunk& chunk, Header& header) {
  if (header.color_type == ColorType::palette) {
    require(chunk.data.size() <= header.palette.size(), chunk);
    for (std::size_t i = 0; i < chunk.data.size(); ++i) header.palette[i][3] = static_cast<std::uint8_t>(chunk.data[i]);
  } else if (header.color_type == ColorType::grey || header.color_type == ColorType::rgb) {
    require(chunk.data.size() == std::size_t{2} * header.samples(), chunk);
    auto& key = header.transparent.emplace();
    for (std::size_t i = 0; i < key.size(); ++i) {
      const std::uint32_t sample = big_endian(chunk.data, 2 * (i % header.samples()), 2);
      key[i] = static_cast<std::uint16_t>(sample & ((1U << header.depth) - 1));
    }
  }
}

std::string embedded_color_space(const Chunk& chunk) {
  constexpr std::size_t max_profile_bytes = std::size_t{16} << 20;
  const std::size_t name_end = chunk.data.find('\0');
  require(name_end != std::string_view::npos && name_end + 2 <= chunk.data.size(), chunk);
  const std::size_t room = std::min(max_profile_bytes, chunk.data.size() * best_deflate_ratio);
  const PixelBuffer buffer(room);
  Inflater inflater;
  inflater.feed(chunk.data.substr(name_end + 2));
  const std::size_t size = inflater.drain({buffer.data(), room});
  if (!inflater.finished() && size == max_profile_bytes) fail("its ICC profile is past the limit of 16 MiB; remove it");
  require(inflater.finished(), chunk);
  return color_space_of({reinterpret_cast<const char*>(buffer.data()), size});
}

void read_color_tag(const Chunk& chunk, ColorTags& tags) {
  const auto fraction = [&](std::size_t index) { return big_endian(chunk.data, 4 * index, 4) / 1e5; };
  if (chunk.type == "gAMA") {
    require(chunk.data.size() == 4, chunk);
    if (fraction(0) > 0) tags.gamma = fraction(0);
  } else if (chunk.type == "cHRM") {
    require(chunk.data.size() == 32, chunk);
    auto& values = tags.chromaticities.emplace();
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = fraction(i);
  } else if (chunk.type == "cICP") {  // It outranks iCCP, which outranks sRGB.
    require(chunk.data.size() == 4, chunk);
    const std::uint32_t code_points = big_endian(chunk.data, 0, 4);
    tags.space = code_points == 0x010D0001 ? "sRGB" : fmt::format("cICP {:08x}", code_points);
  } else if (chunk.type == "iCCP" && !tags.space.starts_with("cICP")) {
    tags.space = embedded_color_space(chunk);
  } else if (chunk.type == "sRGB" && tags.space.empty()) {
    tags.space = "sRGB";
  }
}

// It belongs before the pixels, but ImageMagick writes it after them. Only the chunks' headers are touched here.
std::string_view find_exif(std::string_view chunks) {
  while (chunks.size() >= 12 && chunks.substr(4, 4) != "IEND") {
    if (chunks.substr(4, 4) == "eXIf") return take_chunk(chunks).data;
    chunks.remove_prefix(std::min(std::size_t{12} + big_endian(chunks, 0, 4), chunks.size()));
  }
  return {};
}

}  // namespace

Chunk take_chunk(std::string_view& rest) {
  if (rest.size() < 12) fail_truncated();
  const std::string_view type = rest.substr(4, 4);
  const std::size_t size = big_endian(rest, 0, 4);
  const auto is_letter = [](char character) { return (character | 0x20) >= 'a' && (character | 0x20) <= 'z'; };
  if (!std::ranges::all_of(type, is_letter) || size >= 1U << 31) fail_damaged("a chunk has no valid name or length");
  if (size > rest.size() - 12) fail_truncated();
  if (crc_of(rest.substr(4, 4 + size)) != big_endian(rest, 8 + size, 4)) {
    fail_damaged(fmt::format("the CRC of its {} chunk is wrong", type));
  }
  const Chunk chunk{type, rest.substr(8, size)};
  rest.remove_prefix(12 + size);
  return chunk;
}

std::string make_chunk(std::string_view type, std::string_view data) {
  std::string chunk;
  chunk.reserve(data.size() + 12);
  chunk.append(big_endian_bytes(static_cast<std::uint32_t>(data.size()))).append(type).append(data);
  chunk.append(big_endian_bytes(crc_of(std::string_view(chunk).substr(4))));
  return chunk;
}

unsigned Header::samples() const {
  return std::array<unsigned, 7>{1, 0, 3, 1, 2, 0, 4}[static_cast<std::size_t>(color_type)];
}

Parser::Parser(std::string_view file) : rest_(file.substr(png_signature.size())) {
  header_ = read_ihdr(take_chunk(rest_));
  // A short file must not claim the memory of a huge image.
  const auto pixels = static_cast<std::size_t>(header_.width) * static_cast<std::size_t>(header_.height);
  if (header_.row_bytes(pixels) / best_deflate_ratio > file.size()) fail_truncated();

  header_.orientation = exif_orientation(find_exif(rest_));

  std::array<std::string_view, 2> light_levels;  // A viewer maps HDR to its display by them.
  for (next_ = take_chunk(rest_); next_.type != "IDAT"; next_ = take_chunk(rest_)) {
    if (next_.type == "PLTE") {
      read_palette(next_, header_);
    } else if (next_.type == "tRNS") {
      read_transparency(next_, header_);
    } else if (next_.type == "acTL") {
      header_.animated = true;
    } else if (next_.type == "pHYs") {
      header_.pixel_aspect = aspect_of_density(big_endian(next_.data, 0, 4), big_endian(next_.data, 4, 4));
    } else if (next_.type == "cLLI" || next_.type == "mDCV") {
      light_levels[next_.type == "cLLI" ? 0 : 1] = next_.data;
    } else {
      require(!is_critical(next_), next_);
      read_color_tag(next_, header_.tags);
    }
  }
  if (const std::string levels = std::string(light_levels[0]).append(light_levels[1]);
      !levels.empty() && header_.tags.has_foreign_space()) {
    header_.tags.space += name_by_content(" with light levels", levels);
  }
  if (header_.color_type == ColorType::palette && header_.palette.empty()) fail_damaged("it has no palette");
}

std::optional<std::string_view> Parser::next_data() {
  if (next_.type != "IDAT") return std::nullopt;
  return std::exchange(next_, take_chunk(rest_)).data;
}

void Parser::finish() {
  while (next_.type == "IDAT") next_ = take_chunk(rest_);
  for (; next_.type != "IEND"; next_ = take_chunk(rest_)) require(!is_critical(next_) && next_.type != "tRNS", next_);
}

}  // namespace lux::png
