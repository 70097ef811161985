// Windows and OS/2 bitmaps, by Microsoft's "Bitmap storage" and [MS-WMF], section 2.2.2.
#include <algorithm>
#include <bit>
#include <cstdlib>

#include "luxprobe/base/error.h"
#include "luxprobe/image/byte_reader.h"
#include "luxprobe/image/icc_profile.h"
#include "luxprobe/image/packed_pixels.h"

namespace lux {
namespace {

constexpr std::size_t bmp_file_header_bytes = 14;
constexpr std::size_t bmp_core_header_bytes = 12;

enum class BmpCompression { none, rle8, rle4, bit_fields, jpeg, png, alpha_bit_fields };

struct Bmp {
  std::size_t width = 0;
  std::size_t height = 0;
  unsigned bits = 0;  // A pixel.
  BmpCompression compression = BmpCompression::none;
  BitFields fields;
  std::vector<Rgba8> palette;
  std::string_view pixels;

  const Rgba8& color(std::uint32_t index) const {
    if (index >= palette.size()) fail_damaged("a pixel lies outside its palette");
    return palette[index];
  }
};

bool is_windows_bmp_header(std::size_t size) {
  return size == 40 || size == 52 || size == 56 || size == 108 || size == 124;
}

BitFields bmp_bit_fields(std::string_view file, std::size_t header_bytes, const Bmp& bmp) {
  if (bmp.compression == BmpCompression::none) return bmp.bits == 16 ? rgb555 : bmp.bits == 24 ? rgb888 : argb8888;
  // They follow the first 40 bytes of the header, whether or not it counts them.
  const bool has_alpha = header_bytes >= 56 || bmp.compression == BmpCompression::alpha_bit_fields;
  const std::string_view masks = bytes_at(file, bmp_file_header_bytes + 40, has_alpha ? 16 : 12);
  BitFields fields;
  for (std::size_t i = 0; i < fields.masks.size(); ++i) {
    fields.masks[i] = little_endian(masks, 4 * i, 4) & ~0U >> (32 - bmp.bits);
    if (fields.max(i) > 0xFFFF) fail_unsupported("a BMP with over 16 bits in a channel");
    if (!std::has_single_bit(fields.max(i) + 1)) fail_damaged("a colour mask has a gap");
  }
  if (fields.masks == BitFields{}.masks) fail_damaged("its colour masks are empty");
  return fields;
}

std::vector<Rgba8> bmp_palette(std::string_view table, std::size_t entry_bytes, std::size_t most) {
  std::vector<Rgba8> palette(std::min(most, table.size() / entry_bytes));
  if (palette.empty()) fail_damaged("it has no palette");
  for (std::size_t i = 0; i < palette.size(); ++i) {
    rgb888.unpack(table.substr(i * entry_bytes, 3), 3, SampleType::code8, palette[i].data());
  }
  return palette;
}

ColorTags bmp_color_tags(std::string_view file, std::string_view header) {
  if (header.size() < 108) return {};
  const auto field = [&](std::size_t offset) { return little_endian(header, offset, 4); };
  const std::string_view kind = header.substr(56, 4);  // Its letters are stored backwards.
  if (kind == "BGRs" || kind == " niW") return {"sRGB"};
  if (kind == "DEBM" || kind == "KNIL") {
    const std::string_view profile = bytes_at(file, bmp_file_header_bytes + field(112), field(116));
    return {kind == "DEBM" ? color_space_of(profile) : name_by_content("linked profile", profile)};
  }
  if (field(96) != field(100) || field(96) != field(104))
    return {name_by_content("calibration", header.substr(60, 48))};
  ColorTags tags;
  if (field(96) != 0) tags.gamma = 65536.0 / field(96);
  Chromaticities primaries = rec709;  // The header names no white.
  for (std::size_t i = 0; i < 3; ++i) {
    const auto xyz = [&](std::size_t axis) { return 1.0 * static_cast<std::int32_t>(field(60 + 12 * i + 4 * axis)); };
    const double sum = xyz(0) + xyz(1) + xyz(2);
    if (sum <= 0) return tags;
    primaries[2 + 2 * i] = xyz(0) / sum;
    primaries[3 + 2 * i] = xyz(1) / sum;
  }
  tags.chromaticities = primaries;
  return tags;
}

void decode_bmp_rows(const Bmp& bmp, std::uint8_t* rows) {
  const SampleType type = bmp.fields.type();
  const std::size_t used_bytes = (bmp.width * bmp.bits + 7) / 8;
  const std::size_t row_bytes = bmp.width * 4 * sample_bytes(type);
  for (std::size_t y = 0; y < bmp.height; ++y) {
    const std::string_view stored = bytes_at(bmp.pixels, y * ((used_bytes + 3) / 4 * 4), used_bytes);
    std::uint8_t* row = rows + y * row_bytes;
    if (bmp.palette.empty()) bmp.fields.unpack(stored, bmp.bits / 8, type, row);
    for (std::size_t x = 0; !bmp.palette.empty() && x < bmp.width; ++x) {
      const std::uint32_t index = packed_sample(reinterpret_cast<const std::uint8_t*>(stored.data()), x, bmp.bits);
      std::ranges::copy(bmp.color(index), row + 4 * x);
    }
  }
  if (bmp.bits == 32 && bmp.compression == BmpCompression::none) {
    make_opaque_if_alpha_is_unused({rows, bmp.height * row_bytes});
  }
}

// A pixel that the runs skip is transparent, as browsers show it.
void decode_bmp_runs(const Bmp& bmp, std::uint8_t* rows) {
  enum Escape : std::uint8_t { end_of_line, end_of_bitmap, delta };
  std::fill_n(rows, 4 * bmp.width * bmp.height, 0);
  ByteReader input{bmp.pixels};
  std::size_t x = 0;
  std::size_t y = 0;
  // Some writers pad a row with pixels past its end.
  const auto put = [&](const std::uint8_t* indices, std::size_t i) {
    if (x < bmp.width) {
      std::ranges::copy(bmp.color(packed_sample(indices, i, bmp.bits)), rows + 4 * (y * bmp.width + x));
    }
    ++x;
  };
  while (y < bmp.height) {
    const std::size_t count = input.byte();
    const std::uint8_t value = input.byte();
    if (count > 0) {
      for (std::size_t i = 0; i < count; ++i) put(&value, i % (8 / bmp.bits));
    } else if (value == end_of_line) {
      x = 0;
      ++y;
    } else if (value == end_of_bitmap) {
      return;
    } else if (value == delta) {
      x += input.byte();
      y += input.byte();
    } else {
      const std::string_view literal = input.take((std::size_t{value} * bmp.bits + 15) / 16 * 2);
      for (std::size_t i = 0; i < value; ++i) put(reinterpret_cast<const std::uint8_t*>(literal.data()), i);
    }
  }
}

void require_supported_bmp(const Bmp& bmp, std::size_t header_bytes) {
  using enum BmpCompression;
  if (!is_windows_bmp_header(header_bytes) && bmp.compression > rle4) {
    fail_unsupported("an OS/2 BMP with Huffman or 24-bit run-length coding");
  }
  if (bmp.compression == jpeg || bmp.compression == png) fail_unsupported("a BMP that wraps a JPEG or PNG");
  if (bmp.compression > alpha_bit_fields) fail_unsupported("a BMP in CMYK or with a video codec");
  if (bmp.bits == 64) fail_unsupported("a BMP of 64 bits a pixel");
  const bool fits = bmp.compression == none   ? bmp.bits == 24 || (std::has_single_bit(bmp.bits) && bmp.bits <= 32)
                    : bmp.compression == rle8 ? bmp.bits == 8
                    : bmp.compression == rle4 ? bmp.bits == 4
                                              : bmp.bits == 16 || bmp.bits == 24 || bmp.bits == 32;
  if (!fits) fail_damaged(fmt::format("{} bits a pixel do not suit its compression", bmp.bits));
}

}  // namespace

bool starts_as_bmp(std::string_view bytes) {
  const std::size_t size = little_endian(bytes, bmp_file_header_bytes, 4);
  return bytes.starts_with("BM") && (is_windows_bmp_header(size) || (size >= bmp_core_header_bytes && size <= 64));
}

std::unique_ptr<ImageDecoder> open_bmp(std::string_view bytes) {
  const std::string_view header =
      bytes_at(bytes, bmp_file_header_bytes, little_endian(bytes, bmp_file_header_bytes, 4));
  // OS/2's later header may stop anywhere, and the fields that it lacks are 0.
  const auto field = [&](std::size_t offset, std::size_t size) { return little_endian(header, offset, size); };
  const bool is_core = header.size() == bmp_core_header_bytes;
  const std::int64_t width = static_cast<std::int32_t>(is_core ? field(4, 2) : field(4, 4));
  const std::int64_t signed_height = static_cast<std::int32_t>(is_core ? field(6, 2) : field(8, 4));
  require_supported_size(width, std::abs(signed_height));

  Bmp bmp{static_cast<std::size_t>(width), static_cast<std::size_t>(std::abs(signed_height)),
          field(is_core ? 10 : 14, 2), static_cast<BmpCompression>(std::min(field(16, 4), 255U))};
  require_supported_bmp(bmp, header.size());
  const std::size_t header_end = bmp_file_header_bytes + header.size();
  const std::size_t pixels_start = little_endian(bytes, 10, 4);
  if (pixels_start < header_end) fail_damaged("its pixels start within its header");
  const std::string_view table = bytes_at(bytes, header_end, pixels_start - header_end);
  bmp.pixels = bytes.substr(pixels_start);
  if (bmp.bits > 8) {
    bmp.fields = bmp_bit_fields(bytes, header.size(), bmp);
  } else {
    bmp.palette = bmp_palette(table, is_core ? 3 : 4, field(32, 4) > 0 ? std::min(field(32, 4), 256U) : 1U << bmp.bits);
  }

  ImageLayout layout = interleaved_layout(static_cast<int>(bmp.width), static_cast<int>(bmp.height), bmp.fields.type());
  layout.tags = bmp_color_tags(bytes, header);
  layout.pixel_aspect = aspect_of_density(field(24, 4), field(28, 4));
  const bool has_runs = bmp.compression == BmpCompression::rle8 || bmp.compression == BmpCompression::rle4;
  return whole_part_decoder({{layout, std::bind_front(has_runs ? decode_bmp_runs : decode_bmp_rows, bmp),
                              signed_height < 0 ? Orientation::top_left : Orientation::bottom_left}});
}

}  // namespace lux
