#include "luxprobe/lights/sphere_map.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace lux {
namespace {

int wrapped(int column, int width) { return (column % width + width) % width; }

double polar_angle(int row, int rows) { return pi * (row + 0.5) / rows; }

// The shares that a run of old texels has in a new one.
struct Footprint {
  int first = 0;
  std::vector<float> shares;
};

// The integral of each old texel's tent under the new one's, by the midpoint rule.
Footprint footprint(int index, int count, int old_count, bool is_vertical) {
  const double scale = static_cast<double>(old_count) / count;
  const int steps = 8 * static_cast<int>(std::ceil(scale));
  Footprint print{static_cast<int>(std::floor((index - 0.5) * scale - 0.5))};
  if (is_vertical) print.first = std::max(print.first, 0);
  float total = 0;
  for (int step = 0; step < 2 * steps; ++step) {
    const double offset = (step + 0.5) / steps - 1;
    const double place = index + 0.5 + offset;
    double weight = 1 - std::abs(offset);
    double old_place = place * scale - 0.5;
    if (is_vertical) {
      if (place < 0 || place > count) continue;
      weight = (place < 0.5 || place > count - 0.5 ? 1 : weight) * std::sin(pi * place / count);
      old_place = std::clamp(old_place, 0.0, old_count - 1.0);
    }
    const auto low = static_cast<std::size_t>(old_place - print.first);
    const double part = old_place - std::floor(old_place);
    print.shares.resize(std::max(print.shares.size(), low + (part > 0 ? 2 : 1)));
    print.shares[low] += static_cast<float>(weight * (1 - part));
    if (part > 0) print.shares[low + 1] += static_cast<float>(weight * part);
    total += static_cast<float>(weight);
  }
  for (float& share : print.shares) share /= total;
  return print;
}

glm::vec4 as_rgba(const glm::vec3& texel) { return {texel, 0}; }
const glm::vec4& as_rgba(const glm::vec4& texel) { return texel; }

template <typename Texel>
glm::vec4 bilinear_sample(const Texel* texels, const glm::ivec2& size, const Vec2& place) {
  const Vec2 at = place * Vec2(size) - 0.5;
  const glm::ivec2 low = floor(at);
  const glm::vec2 part = at - Vec2(low);
  const auto along = [&](int y) {
    const Texel* row = texels + std::ptrdiff_t{std::clamp(y, 0, size.y - 1)} * size.x;
    return mix(as_rgba(row[wrapped(low.x, size.x)]), as_rgba(row[wrapped(low.x + 1, size.x)]), part.x);
  };
  return mix(along(low.y), along(low.y + 1), part.y);
}

// Copies the ends of a row, which lies between margins, into the opposite margins.
void wrap_margins(std::span<glm::vec4> line, int margin) {
  const int width = static_cast<int>(line.size()) - 2 * margin;
  glm::vec4* row = line.data() + margin;
  for (int i = 0; i < margin; ++i) {
    row[-1 - i] = row[width - 1 - i];
    row[width + i] = row[i];
  }
}

template <typename Texel>
SkyTexture resampled(const Texel* texels, int width, int height, int rows) {
  SkyTexture map{2 * rows, rows};
  std::vector<Footprint> columns;
  for (int x = 0; x < map.width; ++x) columns.push_back(footprint(x, map.width, width, false));
  const int margin = width / map.width + 2;
  std::vector<glm::vec4> line(static_cast<std::size_t>(width + 2 * margin));
  glm::vec4* sums = line.data() + margin;
  for (int y = 0; y < rows; ++y) {
    std::ranges::fill(line, glm::vec4(0));
    const Footprint down = footprint(y, rows, height, true);
    const Texel* old = texels + std::ptrdiff_t{down.first} * width;
    for (const float share : down.shares) {
      for (int x = 0; x < width; ++x) sums[x] += share * as_rgba(*old++);
    }
    wrap_margins(line, margin);
    glm::vec4* out = map.row(y);
    for (const Footprint& column : columns) {
      glm::vec4 sum(0);
      const glm::vec4* texel = sums + column.first;
      for (const float share : column.shares) sum += share * *texel++;
      *out++ = sum;
    }
  }
  return map;
}

// The weights that one row has in a texel of another, by how many columns they lie apart: each counts on both sides.
class RowWeights {
 public:
  RowWeights(const SkyTexture& map, double exponent)
      : rows_(map.height), exponent_(static_cast<float>(exponent)), least_cosine_(std::pow(3e-4, 1 / exponent)) {
    for (int apart = 0; apart <= map.width / 2; ++apart) cosines_.push_back(std::cos(2 * pi * apart / map.width));
  }

  int reach() const { return static_cast<int>(std::acos(least_cosine_) / pi * rows_); }

  std::vector<float> between(int row, int other) const {
    const double level = std::cos(polar_angle(row, rows_)) * std::cos(polar_angle(other, rows_));
    const double swing = std::sin(polar_angle(row, rows_)) * std::sin(polar_angle(other, rows_));
    std::vector<float> weights;
    for (const double turn : cosines_) {
      const double cosine = level + swing * turn;
      if (cosine <= least_cosine_) break;
      weights.push_back(std::pow(static_cast<float>(cosine), exponent_));
    }
    if (weights.size() == cosines_.size()) weights.back() /= 2;  // Its two sides are one texel, as the first's are.
    if (!weights.empty()) weights.front() /= 2;
    return weights;
  }

 private:
  int rows_;
  float exponent_;
  double least_cosine_;
  std::vector<double> cosines_;
};

float total_of(const std::vector<float>& weights) {
  float total = 0;
  for (const float weight : weights) total += 2 * weight;
  return total;
}

void add_convolved(const glm::vec4* row, const std::vector<float>& weights, float scale, std::span<glm::vec4> sums) {
  const auto margin = static_cast<int>(weights.size());
  std::vector<glm::vec4> line(sums.size() + 2 * weights.size());
  std::copy_n(row, sums.size(), line.begin() + margin);
  wrap_margins(line, margin);
  // As plain floats, which the compiler can take many at a time.
  const float* centre = &line[weights.size()].x;
  float* out = &sums.front().x;
  const std::ptrdiff_t count = 4 * std::ssize(sums);
  for (std::ptrdiff_t apart = 0; apart < margin; ++apart) {
    const float weight = scale * weights[static_cast<std::size_t>(apart)];
#pragma omp simd
    for (std::ptrdiff_t i = 0; i < count; ++i) out[i] += weight * (centre[i - 4 * apart] + centre[i + 4 * apart]);
  }
}

}  // namespace

Vec3 texel_direction(const SkyTexture& map, int column, int row) {
  const double polar = polar_angle(row, map.height);
  const double turn = 2 * pi * (column + 0.5) / map.width - pi;
  return {std::sin(polar) * std::cos(turn), std::sin(polar) * std::sin(turn), std::cos(polar)};
}

double texel_solid_angle(const SkyTexture& map, int row) {
  if (map.height == 1) return 4 * pi / map.width;
  const double step = pi / map.height;
  const bool at_pole = row == 0 || row == map.height - 1;
  const double band = at_pole ? 1 - (std::sin(1.5 * step) - std::sin(0.5 * step)) / step
                              : 2 * (1 - std::cos(step)) / step * std::sin(polar_angle(row, map.height));
  return band * 2 * pi / map.width;
}

Vec2 equirectangular_place(const Vec3& direction) {
  return {0.5 + std::atan2(direction.y, direction.x) / (2 * pi), std::atan2(length(Vec2(direction)), direction.z) / pi};
}

glm::vec4 bilinear_sample(const LightImage& image, const Vec2& place) {
  return bilinear_sample(image.texels.data(), {image.width, image.height}, place);
}

glm::vec4 bilinear_sample(const SkyTexture& map, const Vec2& place) {
  return bilinear_sample(map.values.data(), {map.width, map.height}, place);
}

SkyTexture resampled(const LightImage& image, int rows) {
  return resampled(image.texels.data(), image.width, image.height, rows);
}

SkyTexture resampled(const SkyTexture& map, int rows) {
  return resampled(map.values.data(), map.width, map.height, rows);
}

SkyTexture blurred(const SkyTexture& map, double exponent) {
  // A blur of a degree or two is the product of one down the map and one along it, but for a slight skew at the poles.
  const bool separable = exponent > 1000;
  const RowWeights weights(map, exponent);
  const auto width = static_cast<std::size_t>(map.width);
  SkyTexture result{map.width, map.height};
  std::vector<glm::vec4> column_sums(width);
  for (int y = 0; y < map.height; ++y) {
    const std::span<glm::vec4> sums(result.row(y), width);
    std::ranges::fill(column_sums, glm::vec4(0));
    float total = 0;
    for (int other = std::max(y - weights.reach(), 0); other <= std::min(y + weights.reach(), map.height - 1);
         ++other) {
      const std::vector<float> along = weights.between(y, other);
      const auto solid_angle = static_cast<float>(texel_solid_angle(map, other));
      const float share = solid_angle * total_of(along);
      total += share;
      if (separable) {
        const glm::vec4* texel = map.row(other);
        for (glm::vec4& sum : column_sums) sum += share * *texel++;
      } else {
        add_convolved(map.row(other), along, solid_angle, sums);
      }
    }
    if (separable) {
      const std::vector<float> along = weights.between(y, y);
      add_convolved(column_sums.data(), along, 1 / total_of(along), sums);
    }
    for (glm::vec4& sum : sums) sum *= 1 / total;
  }
  return result;
}

}  // namespace lux
