// The rasteriser says only which triangle each pixel sees, and where. All that follows from that is worked out here.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "luxprobe/scene/pixel_index.h"
#include "luxprobe/scene/scene.h"

namespace lux {

struct Hit {
  int object = no_object;
  std::uint32_t triangle = 0;
  glm::vec2 weights{0, 0};  // Of the triangle's second and third corners.
};

// A rectangle of the image, top row first.
struct HitTile {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  std::vector<Hit> hits;

  const Hit& at(int x, int y) const { return hits[pixel_index(x, y, width)]; }
  // The centre of one of its pixels, in the image.
  Vec2 pixel(int x, int y) const { return {left + x + 0.5, top + y + 0.5}; }
};

// Only tiles at the image's right and bottom edges are smaller. Every number from 1 to 6 divides it, so that no
// supersampled pixel lies in two tiles.
inline constexpr int tile_side = 1920;

// The surfaces of a tile that have the same number of others in front of them, or else its opaque ones.
struct DepthLayer {
  const HitTile& tile;
  bool is_last = true;
  // For each hit, the share of its light that gets through the layers in front. Whoever is given the layer dims it for
  // those behind, and where it is black they have no hits.
  std::span<glm::vec3> visibility;

  glm::vec3& visibility_at(const glm::ivec2& place) const {
    return visibility[pixel_index(place.x, place.y, tile.width)];
  }
};

inline constexpr int max_depth_layers = 1000;

// With the object's maps and its vertices' colours applied.
struct TexturedPoint {
  VisiblePoint point;
  Material material;
  double coverage = 1;      // The share of the pixel in which the surface is there at all.
  double transmission = 0;  // As in MaterialMaps. The material's diffuse light is already that much less.

  bool is_see_through() const { return coverage < 1 || transmission > 0; }
};

// `pixel` is where in the image the hit is, which decides how much of a texture it covers.
TexturedPoint resolve(const Scene& scene, const Hit& hit, const Vec2& pixel);

}  // namespace lux
