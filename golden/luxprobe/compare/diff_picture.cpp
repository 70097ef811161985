#include "luxprobe/compare/diff_picture.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <fstream>
#include <numeric>

#include "luxprobe/compare/comparison.h"
#include "luxprobe/compare/pixel_judge.h"
#include "luxprobe/image/png_chunks.h"
#include "luxprobe/image/vectorized.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

// Follows the header of each of our diff images.
std::string signature_chunk() {
  using namespace std::string_view_literals;
  return png::make_chunk("tEXt", "Software\0luxdiff"sv);
}

}  // namespace

bool is_diff_picture(const Path& file) {
  constexpr std::size_t header_bytes = 33;
  const std::string signature = signature_chunk();
  std::string start(header_bytes + signature.size(), '\0');
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(file, ignored)) return false;
  std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return start.ends_with(signature);
}

namespace diff {
namespace {

// The palette: the backdrop at a level a stop from 2^-32, errors at four a stop from 2^-24, and three marks.
constexpr int backdrop_levels = 64;
constexpr int heat_levels = 176;
constexpr std::uint8_t not_finite_index = backdrop_levels + heat_levels;
constexpr std::uint8_t excused_index = not_finite_index + 1;
constexpr std::uint8_t frame_index = excused_index + 1;

constexpr int greys = 8;  // More would compress slowly. Codes are cut into this many equal bands.

// The leading bits of a float are a logarithm.
LUX_INLINE int backdrop_index(float light) {
  return std::clamp((std::bit_cast<int>(light) >> 23) - (127 - 32), 0, backdrop_levels - 1);
}

LUX_INLINE int heat_index(float error) {
  const int bits = std::bit_cast<int>(error);
  const int index = backdrop_levels + std::clamp((bits >> 21) - 4 * (127 - 24), 0, heat_levels - 1);
  return bits >= 0x7F800000 ? not_finite_index : index;
}

LUX_VECTORIZED void backdrop_of_rgba8(const std::uint8_t* __restrict rgba, std::size_t count,
                                      std::uint8_t* __restrict levels) {
  for (std::size_t x = 0; x < count; ++x) {
    std::uint32_t pixel = 0;
    std::memcpy(&pixel, rgba + 4 * x, 4);
    levels[x] =
        static_cast<std::uint8_t>(((pixel & 255) + 2 * (pixel >> 8 & 255) + (pixel >> 16 & 255)) * greys / 1024);
  }
}

LUX_VECTORIZED void raise_backdrop(std::span<const float> samples, SampleType type, std::uint8_t* __restrict levels) {
  const auto band = static_cast<float>(greys / (full_scale(type) + 1));
  for (std::size_t x = 0; x < samples.size(); ++x) {
    const int index = is_code(type) ? static_cast<int>(samples[x] * band) : backdrop_index(samples[x]);
    levels[x] = std::max(levels[x], static_cast<std::uint8_t>(index));
  }
}

LUX_VECTORIZED void heat_of_states(const std::uint8_t* __restrict states, const float* __restrict errors,
                                   std::size_t count, std::uint8_t shown, std::uint8_t* __restrict levels) {
  for (std::size_t x = 0; x < count; ++x) {
    const auto heat = static_cast<std::uint8_t>(heat_index(errors[x]));
    const std::uint8_t mark = states[x] == state::excused ? excused_index : heat;
    levels[x] = (states[x] & shown) != 0 ? mark : levels[x];
  }
}

}  // namespace

Canvas::Canvas(const Side& reference, int width, int height)
    : reference_(reference), width_(width), height_(height), levels_(pixels()) {
  if (pixels() > reference.layout().pixels()) std::fill_n(levels_.data(), pixels(), not_finite_index);
}

std::uint8_t* Canvas::row(int y) const { return levels_.data() + std::ptrdiff_t{y} * width_; }

void Canvas::paint_backdrop(int y, const std::uint8_t* reference_row) {
  const ImageLayout& layout = reference_.layout();
  const auto width = static_cast<std::size_t>(layout.width());
  if (reference_.is_plain_rgba8()) return backdrop_of_rgba8(reference_row, width, row(y));
  std::fill_n(row(y), width, 0);
  std::vector<float> samples(width);
  for (const auto& channel : reference_.color()) {
    if (!channel) continue;
    load_samples(layout.channels[*channel], reference_row, 0, samples);
    raise_backdrop(samples, layout.type(), row(y));
  }
}

void Canvas::paint_states(int y, const std::uint8_t* states, const float* errors, std::uint8_t shown) {
  heat_of_states(states, errors, static_cast<std::size_t>(reference_.layout().width()), shown, row(y));
}

void Canvas::paint_scores(int x, int y, std::span<const float> scores) {
  constexpr float faintest = 1.0F / 256;
  std::uint8_t* levels = row(y) + x;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (scores[i] >= faintest && levels[i] < not_finite_index)
      levels[i] = static_cast<std::uint8_t>(heat_index(scores[i]));
  }
}

void Canvas::draw_frame(const PixelBox& region, int thickness) {
  const int gap = 3 * thickness;
  const int reach = gap + thickness;
  const auto distance = [](int at, int start, int size) { return std::max(start - at, at - (start + size - 1)); };
  const int bottom = std::min(region.y + region.height + reach, reference_.layout().height());
  const int right = std::min(region.x + region.width + reach, reference_.layout().width());
  for (int y = std::max(region.y - reach, 0); y < bottom; ++y) {
    for (int x = std::max(region.x - reach, 0); x < right; ++x) {
      const bool on_frame = std::max(distance(x, region.x, region.width), distance(y, region.y, region.height)) > gap;
      if (on_frame && row(y)[x] < backdrop_levels) row(y)[x] = frame_index;
    }
  }
}

// For light, the level that all but the brightest twentieth of the lit pixels stay under: lamps must not dim the room.
int Canvas::brightest_backdrop() const {
  if (is_code(reference_.layout().type())) return greys - 1;
  constexpr std::size_t stride = 61;
  std::array<std::size_t, 256> counts{};
  for (std::size_t i = 0; i < pixels(); i += stride) ++counts[levels_.data()[i]];
  const std::size_t lit = std::accumulate(&counts[1], &counts[backdrop_levels], std::size_t{0});
  std::size_t level = backdrop_levels - 1;
  for (std::size_t brighter = counts[level]; level >= greys && brighter <= lit / 20;) brighter += counts[--level];
  return static_cast<int>(level);
}

std::string Canvas::encode(float hottest, std::span<const PixelBox> regions) {
  const int side = std::max(width_, height_);
  constexpr std::size_t most_frames = 200;  // More would hide the picture, and nobody would need them.
  for (const PixelBox& region : regions.size() <= most_frames ? regions : regions.first(0)) {
    if (std::max(region.width, region.height) <= side / 4 + 1) draw_frame(region, 1 + side / 700);
  }

  std::vector<Rgb8> palette;
  const int brightest = brightest_backdrop();
  for (int level = 0; level < backdrop_levels; ++level) {
    const auto grey = static_cast<std::uint8_t>(10 * std::clamp(level - brightest + greys - 1, 0, greys - 1));
    palette.push_back({grey, grey, grey});
  }
  // Six stops of error take the upper two thirds of the ramp; smaller errors stay brighter than any backdrop.
  const int top = std::min(heat_index(hottest), not_finite_index - 1);
  for (int index = backdrop_levels; index < not_finite_index; ++index) {
    palette.push_back(heat_color(std::max(1 - (top - index) / 36.0, 1.0 / 3)));
  }
  palette.insert(palette.end(), {not_finite_color, Rgb8{40, 110, 80}, Rgb8{255, 255, 255}});
  return encode_palette_png(width_, height_, {levels_.data(), pixels()}, palette, signature_chunk());
}

}  // namespace diff
}  // namespace lux
