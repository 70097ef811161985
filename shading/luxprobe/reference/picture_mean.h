// The mean of a picture over a convex polygon, under a smooth weight.
//
// The picture may be as rough as it likes, so it is never sampled where it has a kink. On a tile that lies within the
// polygon, the weight is expanded in Legendre's polynomials, whose integrals against the picture are exact. A tile that
// the polygon's edge cuts is halved until the picture is bilinear on it, and then gets a rule for triangles. The tile
// with the worst error is halved until the sum is good enough.
#pragma once

#include <functional>
#include <vector>

#include "luxprobe/reference/picture.h"

namespace lux::reference {

using Polygon = std::vector<Vec2>;  // Convex, in either order.

struct PictureWeight {
  std::function<Rgb(const Vec2&)> at;  // Not negative.
  // How large a tile is each way, in lengths over which the weight can change altogether. No rule is trusted on a tile
  // of more than one, where a peak could hide between its nodes.
  std::function<Vec2(const Tile&)> reach;
};

struct PictureMean {
  Rgb value{0};   // 0 where the weight is.
  Rgb error{0};   // Absolute.
  Rgb weight{0};  // Its integral.
};

PictureMean mean_over(const Picture& picture, const Polygon& polygon, const PictureWeight& weight,
                      double relative_error);

}  // namespace lux::reference
