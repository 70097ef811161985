// Textures are filtered on the host, by OpenGL's formulas: a driver may keep as few as four bits of a filter's weights,
// and a scene's materials should not depend on which driver drew it.
#pragma once

#include <cstdint>
#include <glm/ext/vector_uint4_sized.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "luxprobe/model/vectors.h"

namespace lux {

using Rgba = glm::dvec4;

enum class Filter { nearest, linear };
enum class MipFilter { none, nearest, linear };
enum class Wrap { repeat, mirror, clamp };

struct Sampler {
  Filter magnify = Filter::linear;
  Filter minify = Filter::linear;
  MipFilter mip = MipFilter::linear;
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;

  bool operator==(const Sampler&) const = default;
};

// A pixel's place in a texture, whose top left corner is (0, 0) and whose bottom right one is (1, 1).
struct Footprint {
  Vec2 uv{0, 0};
  Vec2 per_pixel_x{0, 0};
  Vec2 per_pixel_y{0, 0};
};

// Red, green, blue and alpha, from 0 to 65535; top row first.
struct Texels {
  int width = 0;
  int height = 0;
  std::vector<glm::u16vec4> values;
};

class MaterialTexture {
 public:
  enum class Encoding { linear, srgb };  // Of the colour; alpha is always linear.

  MaterialTexture(Texels texels, Encoding encoding);

  // Linear, from 0 to 1.
  Rgba sample(const Sampler& sampler, const Footprint& footprint) const;

  int width() const { return levels_[0].width; }
  int height() const { return levels_[0].height; }
  std::vector<std::uint8_t> alpha_bytes() const;

 private:
  Rgba texel(const Texels& level, int x, int y) const;
  Rgba filtered(const Texels& level, Filter filter, const Sampler& sampler, const Vec2& uv) const;
  Texels halved(const Texels& level) const;

  // An sRGB colour is kept as the root of its linear value, which is as fine in the darks and far cheaper to undo.
  bool holds_roots_;
  std::vector<Texels> levels_;
};

}  // namespace lux
