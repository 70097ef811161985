#include "luxprobe/image/tiff_page.h"

#include <tiff.h>

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/image/icc_profile.h"
#include "luxprobe/image/packed_pixels.h"

namespace lux {
namespace {

std::uint16_t short_tag(const TiffFile& file, std::uint32_t tag, std::uint16_t absent) {
  return file.value_or(tag, absent);
}

std::size_t long_tag(const TiffFile& file, std::uint32_t tag, std::uint32_t absent = 0) {
  return file.value_or(tag, absent);
}

TiffStorage read_tiff_storage(const TiffFile& file, std::uint64_t directory, std::size_t width, std::size_t height) {
  const std::size_t samples = short_tag(file, TIFFTAG_SAMPLESPERPIXEL, 1);
  const bool planar = short_tag(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
  const bool tiled = file.is_tiled();
  const TiffStorage storage{.directory = directory,
                            .block_width = tiled ? long_tag(file, TIFFTAG_TILEWIDTH) : width,
                            .block_height = tiled ? long_tag(file, TIFFTAG_TILELENGTH)
                                                  : std::min(long_tag(file, TIFFTAG_ROWSPERSTRIP, ~0U), height),
                            .tiled = tiled,
                            .planes = planar ? samples : 1,
                            .samples = planar ? 1 : samples,
                            .bits = short_tag(file, TIFFTAG_BITSPERSAMPLE, 1),
                            .is_signed = short_tag(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT) == SAMPLEFORMAT_INT};
  require_supported_size(static_cast<std::int64_t>(storage.block_width),
                         static_cast<std::int64_t>(storage.block_height));
  constexpr std::size_t max_samples = std::size_t{4} << 30;
  if ((width + storage.block_width) * std::max(height, storage.block_height) * samples > max_samples) {
    fail("a page is past the limit of {} samples; split it into smaller images", max_samples);
  }
  if (long_tag(file, TIFFTAG_IMAGEDEPTH, 1) > 1) fail_unsupported("a TIFF of a volume");
  return storage;
}

// Only what one of our types holds exactly.
SampleType tiff_sample_type(const TiffFile& file, unsigned bits) {
  const std::uint16_t format = short_tag(file, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  if (format == SAMPLEFORMAT_IEEEFP) {
    if (bits != 16 && bits != 32) fail_unsupported(fmt::format("a TIFF of {}-bit floats", bits));
    return bits == 16 ? SampleType::half : SampleType::float32;
  }
  if (format == SAMPLEFORMAT_INT) {
    if (bits != 8 && bits != 16) fail_unsupported(fmt::format("a TIFF of signed {}-bit integers", bits));
    return SampleType::float32;
  }
  if (format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID) fail_unsupported("a TIFF of complex numbers");
  if (bits == 0 || (bits > 16 && bits != 32)) fail_unsupported(fmt::format("a TIFF of {}-bit integers", bits));
  return bits == 32 ? SampleType::uint32 : code_type_for((1U << bits) - 1);
}

// How many of a pixel's samples hold its colour.
std::size_t tiff_color_samples(const TiffFile& file, std::uint16_t photometric) {
  switch (photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_PALETTE:
    case PHOTOMETRIC_MASK:
      return 1;
    case PHOTOMETRIC_RGB:
      return 3;
    case PHOTOMETRIC_YCBCR:
      if (short_tag(file, TIFFTAG_COMPRESSION, 0) != COMPRESSION_JPEG ||
          short_tag(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) != PLANARCONFIG_CONTIG) {
        fail_unsupported("a YCbCr TIFF that is not an interleaved JPEG");
      }
      return 3;
    case PHOTOMETRIC_SEPARATED:
      fail_unsupported("a CMYK TIFF");
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB:
    case PHOTOMETRIC_ITULAB:
      fail_unsupported("a Lab TIFF");
    case PHOTOMETRIC_LOGL:
    case PHOTOMETRIC_LOGLUV:
      fail_unsupported("a LogLuv TIFF");
    default:
      fail_unsupported(fmt::format("a camera's raw TIFF, or another of photometric interpretation {}", photometric));
  }
}

// Empty where the stored values are the codes already.
std::vector<std::uint16_t> tiff_codes(unsigned bits, SampleType type, bool inverted) {
  if (!is_code(type) || (bits == 8 * sample_bytes(type) && !inverted)) return {};
  const std::uint32_t max = (1U << bits) - 1;
  std::vector<std::uint16_t> codes(max + 1);
  for (std::uint32_t value = 0; value <= max; ++value) {
    codes[inverted ? max - value : value] = nearest_code(value, max, type);
  }
  return codes;
}

// A palette has 16 bits. Writers widen an 8-bit code by repeating it or by adding zeros, and it is read back as it was.
std::array<std::vector<std::uint16_t>, 3> read_tiff_palette(const TiffFile& file, unsigned bits, SampleType& type) {
  std::array<const std::uint16_t*, 3> maps{};
  if (!is_code(type) || !file.get(TIFFTAG_COLORMAP, maps[0], maps[1], maps[2])) fail_damaged("it has no palette");
  std::array<std::vector<std::uint16_t>, 3> palette;
  for (std::size_t c = 0; c < 3; ++c) palette[c].assign(maps[c], maps[c] + (1U << bits));
  const auto all_divide = [&](int factor) {
    const auto divides = [factor](std::uint16_t entry) { return entry % factor == 0; };
    return std::ranges::all_of(palette, [&](const auto& map) { return std::ranges::all_of(map, divides); });
  };
  if (bits > 8 || !(all_divide(257) || all_divide(256))) {
    type = SampleType::code16;
    return palette;
  }
  for (std::vector<std::uint16_t>& map : palette) {
    for (std::uint16_t& entry : map) entry >>= 8;
  }
  return palette;
}

ColorTags read_tiff_tags(const TiffFile& file, unsigned bits, SampleType type) {
  ColorTags tags;
  const float* white = nullptr;
  const float* primaries = nullptr;
  if (file.get(TIFFTAG_WHITEPOINT, white)) std::copy_n(white, 2, tags.chromaticities.emplace(rec709).begin());
  if (file.get(TIFFTAG_PRIMARYCHROMATICITIES, primaries)) {
    std::copy_n(primaries, 6, tags.chromaticities.emplace(tags.primaries()).begin() + 2);
  }
  if (double nits = 0; file.get(TIFFTAG_STONITS, nits)) tags.white_luminance = nits;

  std::uint32_t size = 0;
  const char* profile = nullptr;
  std::array<const char*, 3> curves{};
  if (file.get(TIFFTAG_ICCPROFILE, size, profile)) {
    tags.space = color_space_of({profile, size});
    if (tags.space == "sRGB" && !is_code(type)) tags.space = "sRGB-encoded floats";  // They are not light.
  } else if (bits <= 16 && file.get(TIFFTAG_TRANSFERFUNCTION, curves[0], curves[1], curves[2])) {
    std::string tables;
    for (const char* curve : curves) tables.append(curve != nullptr ? curve : curves[0], std::size_t{2} << bits);
    tags.space = name_by_content("transfer function", tables);
  }
  return tags;
}

ImageLayout tiff_layout(const TiffFile& file, SampleType type, std::size_t channels) {
  ImageLayout layout = interleaved_layout(static_cast<int>(long_tag(file, TIFFTAG_IMAGEWIDTH)),
                                          static_cast<int>(long_tag(file, TIFFTAG_IMAGELENGTH)), type, channels);
  layout.reduced = (long_tag(file, TIFFTAG_SUBFILETYPE) & FILETYPE_REDUCEDIMAGE) != 0;
  layout.pixel_aspect =
      aspect_of_density(file.value_or(TIFFTAG_XRESOLUTION, 0.0F), file.value_or(TIFFTAG_YRESOLUTION, 0.0F));
  return layout;
}

}  // namespace

std::vector<TiffPart> read_tiff_page(TiffFile& file, std::uint64_t directory) {
  file.select(directory);
  const std::size_t width = long_tag(file, TIFFTAG_IMAGEWIDTH);
  const std::size_t height = long_tag(file, TIFFTAG_IMAGELENGTH);
  require_supported_size(static_cast<std::int64_t>(width), static_cast<std::int64_t>(height));
  const TiffStorage storage = read_tiff_storage(file, directory, width, height);
  const std::size_t samples = storage.planes * storage.samples;
  const std::uint16_t photometric =
      short_tag(file, TIFFTAG_PHOTOMETRIC, samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
  const std::size_t colors = tiff_color_samples(file, photometric);
  if (samples < colors) fail_damaged("it has too few samples for its colours");
  SampleType type = tiff_sample_type(file, storage.bits);
  const bool inverted = photometric == PHOTOMETRIC_MINISWHITE;
  if (inverted && !is_code(type)) fail_unsupported("a TIFF of floats in which 0 is white");

  std::array<std::vector<std::uint16_t>, 3> color_codes;
  color_codes.fill(tiff_codes(storage.bits, type, inverted));
  if (photometric == PHOTOMETRIC_PALETTE) color_codes = read_tiff_palette(file, storage.bits, type);
  const std::vector<std::uint16_t> plain_codes = tiff_codes(storage.bits, type, false);

  std::uint16_t described = 0;
  const std::uint16_t* meanings = nullptr;
  file.get(TIFFTAG_EXTRASAMPLES, described, meanings);
  std::optional<std::size_t> alpha;
  bool premultiplied = false;
  std::vector<TiffChannel> extras;
  for (std::size_t sample = colors; sample < samples; ++sample) {
    const std::size_t from_end = samples - sample;
    const std::uint16_t meaning = from_end <= described ? meanings[described - from_end] : EXTRASAMPLE_UNSPECIFIED;
    if (!alpha && meaning != EXTRASAMPLE_UNSPECIFIED) {
      alpha = sample;
      premultiplied = meaning == EXTRASAMPLE_ASSOCALPHA;
    } else {
      extras.push_back({sample, plain_codes});
    }
  }

  const bool lone_grey = colors == 1 && !is_code(type);
  std::vector<TiffChannel> channels;
  for (std::size_t c = 0; c < (lone_grey ? 1 : 3); ++c) channels.push_back({colors == 1 ? 0 : c, color_codes[c]});
  if (alpha || is_code(type)) channels.push_back({alpha, plain_codes});
  ImageLayout layout = tiff_layout(file, type, channels.size());
  if (lone_grey) layout.channels.front().name = "Y";
  if (alpha) layout.channels.back().name = "A";
  layout.premultiplied = premultiplied;
  layout.tags = read_tiff_tags(file, storage.bits, type);

  const auto orientation = static_cast<Orientation>(short_tag(file, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT));
  std::vector<TiffPart> parts{{layout, orientation, storage, channels}};
  if (!extras.empty()) parts.push_back({tiff_layout(file, type, extras.size()), orientation, storage, extras});
  for (std::size_t i = 0; i < extras.size(); ++i) parts[1].layout.channels[i].name = fmt::format("extra{}", i + 1);
  return parts;
}

}  // namespace lux
