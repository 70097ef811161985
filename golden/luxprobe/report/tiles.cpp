#include "luxprobe/report/tiles.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "luxprobe/base/base64.h"
#include "luxprobe/base/json_quoted.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/image/color.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

// One channel after the other, each with its top row first.
struct Planes {
  int width = 0;
  int height = 0;
  std::vector<double> values;

  Planes(int columns, int rows, std::size_t channels) : width(columns), height(rows), values(pixels() * channels) {}

  std::size_t pixels() const { return static_cast<std::size_t>(width) * static_cast<std::size_t>(height); }
  std::span<double> row(std::size_t channel, int y) {
    const auto length = static_cast<std::size_t>(width);
    return {&values[channel * pixels() + static_cast<std::size_t>(y) * length], length};
  }
};

int blocks_in(int length, int side) { return (length + side - 1) / side; }

// The side of the blocks that the overview averages. A power of two, so that no block straddles two tiles.
int reduction_of(const FrameResult& frame) {
  const int least = blocks_in(std::max({frame.width, frame.height, 1}), report_overview_side);
  return std::min(static_cast<int>(std::bit_ceil(static_cast<unsigned>(least))), report_tile_side);
}

// Like bytes lie together, where deflate finds that signs, exponents and leading digits barely change.
template <typename Bits>
std::string compressed_bytes(const std::vector<double>& values, const auto& bits_of) {
  std::vector<Bits> samples(values.size());
  std::ranges::transform(values, samples.begin(), bits_of);
  std::vector<std::uint8_t> bytes(samples.size() * sizeof(Bits));
  for (std::size_t byte = 0; byte < sizeof(Bits); ++byte) {
    std::ranges::transform(samples, &bytes[byte * samples.size()],
                           [byte](Bits bits) { return static_cast<std::uint8_t>(bits >> (8 * byte)); });
  }
  return zlib_compress(bytes);
}

// With the name of the typed array that reads them back. Identifiers need doubles: a float holds only 24 bits.
std::pair<std::string_view, std::string> packed_samples(const std::vector<double>& values, SampleType type) {
  const auto code = [top = full_scale(type)](double value) {
    return static_cast<std::uint16_t>(std::rint(value * top));
  };
  const auto single = [](double value) { return std::bit_cast<std::uint32_t>(static_cast<float>(value)); };
  const auto whole = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  if (type == SampleType::code8) return {"Uint8Array", compressed_bytes<std::uint8_t>(values, code)};
  if (type == SampleType::code16) return {"Uint16Array", compressed_bytes<std::uint16_t>(values, code)};
  if (type == SampleType::uint32) return {"Float64Array", compressed_bytes<std::uint64_t>(values, whole)};
  return {"Float32Array", compressed_bytes<std::uint32_t>(values, single)};
}

// The script calls luxValues in page/tiles.js.
void write_script(const std::string& file, const Planes& planes, const ShownValues& shown) {
  std::vector<std::string> names;
  for (const std::string& channel : shown.channels) names.push_back(json_quoted(channel));
  auto [array, samples] = packed_samples(planes.values, shown.type);
  std::string script =
      fmt::format(R"(luxValues({{width: {}, height: {}, channels: [{}], encoded: {}, type: {}, bytes: ")", planes.width,
                  planes.height, fmt::join(names, ", "), shown.encoded, array);
  append_base64(script, std::move(samples));
  write_file(file, script.append("\"});\n"));
}

Planes load_box(const ShownValues& shown, const PixelBox& box) {
  Planes planes(box.width, box.height, shown.channels.size());
  for (std::size_t channel = 0; channel < shown.channels.size(); ++channel) {
    for (int y = 0; y < box.height; ++y) shown.load(channel, box.x, box.y + y, planes.row(channel, y));
  }
  return planes;
}

void add_means(Planes& tile, const PixelBox& box, int side, Planes& overview) {
  for (std::size_t channel = 0; channel < tile.values.size() / tile.pixels(); ++channel) {
    for (int y = 0; y < box.height; ++y) {
      const double* values = tile.row(channel, y).data();
      double* mean = overview.row(channel, (box.y + y) / side).data() + box.x / side;
      const int rows = std::min(side, box.height - y / side * side);
      for (int x = 0; x < box.width; x += side) {
        const int columns = std::min(side, box.width - x);
        *mean++ += std::reduce(values + x, values + x + columns) / (rows * columns);
      }
    }
  }
}

Planes write_detail(const Path& stem, const ShownValues& shown, int reduction) {
  constexpr int side = report_tile_side;
  Planes overview(blocks_in(shown.width, reduction), blocks_in(shown.height, reduction), shown.channels.size());
  const int columns = blocks_in(shown.width, side);
  const int count = columns * blocks_in(shown.height, side);
  parallel_for(static_cast<std::size_t>(count), [&](std::size_t index) {
    const auto [row, column] = std::div(static_cast<int>(index), columns);
    const PixelBox box{column * side, row * side, std::min(side, shown.width - column * side),
                       std::min(side, shown.height - row * side)};
    Planes tile = load_box(shown, box);
    write_script(fmt::format("{}.{}.{}.js", stem.string(), column, row), tile, shown);
    add_means(tile, box, reduction, overview);
  });
  return overview;
}

RgbImage colors_of(const Planes& planes, const ShownValues& shown) {
  RgbImage image{planes.width, planes.height, std::vector<float>(3 * planes.pixels())};
  for (std::size_t color = 0; color < 3; ++color) {
    const std::size_t channel = shown.channels.size() == 1 ? 0 : color;
    for (std::size_t pixel = 0; pixel < planes.pixels() && channel < shown.channels.size(); ++pixel) {
      const double value = planes.values[channel * planes.pixels() + pixel];
      image.values[3 * pixel + color] = static_cast<float>(shown.encoded ? srgb_decode(value) : value);
    }
  }
  return image;
}

}  // namespace

RgbImage write_tiles(const Path& stem, const ShownValues& values, const FrameResult& frame) {
  const int reduction = reduction_of(frame);
  const Planes overview =
      reduction > 1 ? write_detail(stem, values, reduction) : load_box(values, {0, 0, values.width, values.height});
  write_script(stem.string() + ".js", overview, values);
  return colors_of(overview, values);
}

}  // namespace lux
