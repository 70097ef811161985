#include "luxprobe/lights/image_sparks.h"

#include <algorithm>
#include <cstddef>

namespace lux {
namespace {

// Sparks are looked for on a grid, where each must fit within this many cells of its middle: less than the spacing of
// the image's other nodes.
constexpr int search_side = 64;
constexpr int spark_cells = 4;
constexpr double least_spark_share = 0.01;  // Of all the light.

struct SparkSite {
  Vec2 place{0};
  double ground = 0;  // What stands above this brightness is the spark.
  double light = 0;
};

double brightness(const Rgb& color) { return color.r + color.g + color.b; }

// The ground is twice the mean of a ring round it, so that no part of a broad patch, or of its edge, stands out.
SparkSite site_at(const std::vector<glm::dvec4>& cells, int column, int row) {
  const auto for_cells = [&](int nearest, int farthest, const auto& visit) {
    for (int y = std::max(row - farthest, 0); y <= std::min(row + farthest, search_side - 1); ++y) {
      for (int x = std::max(column - farthest, 0); x <= std::min(column + farthest, search_side - 1); ++x) {
        const int squared = (x - column) * (x - column) + (y - row) * (y - row);
        const int cell = y * search_side + x;
        if (squared >= nearest * nearest && squared < farthest * farthest) visit(cells[static_cast<std::size_t>(cell)]);
      }
    }
  };
  glm::dvec4 ring(0);
  for_cells(spark_cells, spark_cells + 1, [&](const glm::dvec4& cell) { ring += cell; });
  if (ring.a == 0) return {};
  SparkSite site{(Vec2(column, row) + 0.5) * (2.0 / search_side) - 1.0, 2 * brightness(ring) / ring.a};
  for_cells(0, spark_cells,
            [&](const glm::dvec4& cell) { site.light += std::max(brightness(cell) - site.ground * cell.a, 0.0); });
  return site;
}

SparkSite best_site(const std::vector<glm::dvec4>& cells) {
  SparkSite best;
  for (int cell = 0; cell < search_side * search_side; ++cell) {
    const SparkSite site = site_at(cells, cell % search_side, cell / search_side);
    if (site.light > best.light) best = site;
  }
  return best;
}

struct Taken {
  Rgb light{0};
  Vec2 moment{0};
  double scatter = 0;  // About the site's place.
};

Taken take_from(LightImage& image, Aperture aperture, const SparkSite& spark) {
  const Vec2 texel = 2.0 / Vec2(image.width, image.height);
  Taken taken;
  auto next = image.texels.begin();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      glm::vec3& color = *next++;
      const Vec2 place = (Vec2(x, y) + 0.5) * texel - 1.0;
      const Vec2 offset = place - spark.place;
      if (length(offset) > spark_cells * 2.0 / search_side || brightness(color) <= spark.ground) continue;
      if (aperture == Aperture::circle && length(place) > 1) continue;
      const Rgb left = Rgb(color) * (spark.ground / brightness(color));
      const Rgb light = (Rgb(color) - left) * texel.x * texel.y;
      color = left;
      taken.light += light;
      taken.moment += brightness(light) * offset;
      taken.scatter += brightness(light) * (dot(offset, offset) + dot(texel, texel) / 6);  // A texel is a tent.
    }
  }
  return taken;
}

}  // namespace

Sparks sparks_of(const LightImage& image, Aperture aperture) {
  Sparks sparks{.rest = image};
  const Rgb whole = sums_by_cell(image, aperture, 1).front();
  Rgb in_sparks(0);
  while (sparks.nodes.size() < gpu::LUX_IMAGE_SPARKS) {
    const SparkSite spark = best_site(sums_by_cell(sparks.rest, aperture, search_side));
    if (spark.light <= least_spark_share * brightness(whole)) break;
    const Taken taken = take_from(sparks.rest, aperture, spark);
    if (taken.light == Rgb(0)) break;
    const Vec2 shift = taken.moment / brightness(taken.light);
    sparks.nodes.push_back({.light = taken.light, .place = spark.place + shift});
    sparks.variance += (taken.scatter - dot(shift, taken.moment)) / 2;
    in_sparks += taken.light;
  }
  if (sparks.nodes.empty()) return sparks;
  sparks.variance /= brightness(in_sparks);
  // A circle shows only part of the texels on its rim.
  const Rgb shown = max(whole - Rgb(sums_by_cell(sparks.rest, aperture, 1).front()), 0.0) / max(in_sparks, 1e-300);
  for (gpu::LuxImageNode& node : sparks.nodes) node.light = Rgb(node.light) * shown;
  return sparks;
}

}  // namespace lux
