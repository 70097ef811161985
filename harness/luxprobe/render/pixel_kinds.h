// How closely another renderer can be expected to agree with ours at each pixel.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "luxprobe/vulkan/gpu.h"

namespace lux {

enum class PixelKind : std::uint8_t {
  unjudged,    // On the border, or part of it may show the background.
  background,  // Nothing is drawn on it or beside it.
  edge,        // On a silhouette or a crease, before something opaque.
  filtered,    // It shows a texture, or looks through a surface.
  plain,
};

inline bool shows_a_surface(PixelKind kind) { return kind != PixelKind::unjudged && kind != PixelKind::background; }

// Each vector has an entry for every pixel.
struct PixelSurvey {
  int width = 0;
  int height = 0;
  std::vector<PixelKind> kinds;
  std::vector<VisiblePoint> points;  // Of plain pixels and their neighbours.

  // The points that a rasteriser may take for a plain pixel's, if its samples lie this far off in both directions.
  std::array<VisiblePoint, 4> points_around(std::size_t pixel, double drift_pixels) const;
};

PixelSurvey survey_pixels(Gpu& gpu, const Scene& scene);

// A surface that shows in a pixel, and the share of its light that gets there.
struct ShownSurface {
  std::size_t index = 0;  // Of the pixel, among those asked for.
  TexturedPoint seen;
  Rgb share{1};
};

// `pixels` are distinct. The shares are the reference's.
std::vector<ShownSurface> surfaces_shown_at(Gpu& gpu, const Scene& scene, std::span<const std::size_t> pixels);

}  // namespace lux
