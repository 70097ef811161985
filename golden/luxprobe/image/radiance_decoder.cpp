// Ward's RGBE pictures, by "Radiance File Formats", section "Picture File Format".
#include <algorithm>
#include <cmath>
#include <cstring>

#include "luxprobe/image/header_text.h"
#include "luxprobe/image/packed_pixels.h"
#include "luxprobe/image/primaries.h"

namespace lux {
namespace {

struct RadianceHeader {
  std::array<double, 3> gain{1, 1, 1};  // What the light was multiplied by before it was stored.
  double pixel_height = 1;              // Over its width.
  bool is_xyz = false;
  std::optional<Chromaticities> primaries;
};

// The factors of repeated lines multiply.
void read_radiance_line(std::string_view line, RadianceHeader& header) {
  const std::string_view key = line.substr(0, line.find('='));
  std::string_view values = line.substr(std::min(key.size() + 1, line.size()));
  const auto number = [&] { return parse_header_number<double>(take_word(values), key); };
  const auto factor = [&] {
    const double value = number();
    if (!(value > 0 && std::isfinite(value))) fail_damaged(fmt::format("its {} is {}", key, value));
    return value;
  };
  if (key == "FORMAT") {
    const std::string_view format = take_word(values);
    header.is_xyz = format == "32-bit_rle_xyze";
    if (!header.is_xyz && format != "32-bit_rle_rgbe") {
      fail_unsupported(fmt::format("a Radiance file of the format '{}'", format.substr(0, 40)));
    }
  } else if (key == "EXPOSURE") {
    const double exposure = factor();
    for (double& gain : header.gain) gain *= exposure;
  } else if (key == "COLORCORR") {
    for (double& gain : header.gain) gain *= factor();
  } else if (key == "PIXASPECT") {
    header.pixel_height *= factor();
  } else if (key == "PRIMARIES") {
    Chromaticities primaries{};
    for (std::size_t i = 0; i < primaries.size(); ++i) primaries[(i + 2) % 8] = number();  // White comes last.
    if (primaries != Chromaticities{}) header.primaries = primaries;
  }
}

// The newer coding: each of the four bytes of a pixel in runs of its own.
void read_component_runs(ByteReader& input, std::span<Rgba8> line) {
  for (std::size_t component = 0; component < 4; ++component) {
    for (std::size_t x = 0; x < line.size();) {
      const std::size_t code = input.byte();
      const bool repeats = code > 128;
      const std::size_t count = repeats ? code - 128 : code;
      if (count == 0 || count > line.size() - x) fail_damaged("a run does not fit its row");
      const std::string_view data = input.take(repeats ? 1 : count);
      for (std::size_t i = 0; i < count; ++i) line[x++][component] = static_cast<std::uint8_t>(data[repeats ? 0 : i]);
    }
  }
}

// Whole pixels. One of 1, 1, 1 repeats the last, by a count that further such pixels extend.
void read_pixel_runs(ByteReader& input, std::span<Rgba8> line) {
  unsigned shift = 0;
  for (std::size_t x = 0; x < line.size();) {
    const Rgba8 pixel{input.byte(), input.byte(), input.byte(), input.byte()};
    if (pixel[0] != 1 || pixel[1] != 1 || pixel[2] != 1) {
      line[x++] = pixel;
      shift = 0;
      continue;
    }
    const std::size_t count = std::size_t{pixel[3]} << shift;
    if (x == 0 || shift > 24 || count > line.size() - x) fail_damaged("a run does not fit its row");
    std::ranges::fill(line.subspan(x, count), line[x - 1]);
    x += count;
    shift += 8;
  }
}

void read_radiance_row(ByteReader& input, std::span<Rgba8> line) {
  const bool has_marker = input.rest.starts_with("\2\2") && little_endian(input.rest, 2, 1) < 128;
  if (line.size() < 8 || line.size() > 0x7FFF || !has_marker) return read_pixel_runs(input, line);
  input.take(2);
  const std::size_t high = input.byte();
  if ((high << 8 | input.byte()) != line.size()) fail_damaged("a row states another length");
  read_component_runs(input, line);
}

// Radiance itself adds half a step to each mantissa. Other readers do not, and so 1 stays 1.
void decode_radiance(ByteReader input, const ImageLayout& layout, std::array<double, 3> gain, std::uint8_t* rows) {
  std::array<double, 256> steps{};
  for (std::size_t exponent = 1; exponent < steps.size(); ++exponent) {
    steps[exponent] = std::ldexp(1.0, static_cast<int>(exponent) - (128 + 8));
  }
  std::vector<Rgba8> line(static_cast<std::size_t>(layout.width()));
  for (int y = 0; y < layout.height(); ++y) {
    read_radiance_row(input, line);
    for (const Rgba8& pixel : line) {
      for (std::size_t c = 0; c < 3; ++c, rows += sizeof(float)) {
        const auto light = static_cast<float>(pixel[c] * steps[pixel[3]] / gain[c]);
        std::memcpy(rows, &light, sizeof light);
      }
    }
  }
}

// The axis along which rows follow each other comes first. Y points up.
Orientation radiance_orientation(std::string_view axes) {
  constexpr std::array<std::string_view, 8> known{"-Y+X", "-Y-X", "+Y-X", "+Y+X", "+X-Y", "-X-Y", "-X+Y", "+X+Y"};
  const auto found = std::ranges::find(known, axes);
  if (found == known.end()) fail_damaged("its size is not stated as in '-Y 480 +X 640'");
  return static_cast<Orientation>(found - known.begin() + 1);
}

}  // namespace

std::unique_ptr<ImageDecoder> open_radiance(std::string_view bytes) {
  RadianceHeader header;
  for (std::string_view line = take_line(bytes); !line.empty(); line = take_line(bytes)) {
    if (line == "\r") fail_damaged("its line endings were converted, as if it were text");
    read_radiance_line(line, header);
  }
  std::string_view size = take_line(bytes);
  const std::array words{take_word(size), take_word(size), take_word(size), take_word(size)};
  const Orientation orientation = radiance_orientation(std::string(words[0]).append(words[2]));
  const int rows = parse_header_number<int>(words[1], "size");
  const int columns = parse_header_number<int>(words[3], "size");
  require_supported_size(columns, rows);

  ImageLayout layout = interleaved_layout(columns, rows, SampleType::float32, 3);
  layout.tags.chromaticities = header.is_xyz ? cie_xyz : header.primaries;
  layout.pixel_aspect = words[0].ends_with('X') ? header.pixel_height : 1 / header.pixel_height;
  return whole_part_decoder(
      {{layout, std::bind_front(decode_radiance, ByteReader{bytes}, layout, header.gain), orientation}});
}

}  // namespace lux
