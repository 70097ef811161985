// Seeded random cases, for the reference's own tests and for probes that hold a shader to it. A seed gives the same
// cases with every standard library.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "luxprobe/model/surface.h"

namespace lux::reference {

struct Interval {
  double low, high;
};

// Where the light's centre is, as the surface sees it.
enum class Placement { above_horizon, in_highlight, on_horizon };

// The light is 1 m from the surface and turned toward it, by up to 75 degrees off; the whole case is turned at random.
struct Domain {
  LightType type = LightType::rect;
  Interval half_size{0.05, 1};  // Log-uniform. A sphere or a tube is made thin enough to leave the surface outside.
  Interval roughness{0.1, 1};
  Interval view_cosine{0.09, 1};
  Placement placement = Placement::above_horizon;
};

class RandomCases {
 public:
  explicit RandomCases(std::uint64_t seed) : state_(seed) {}

  // A white light of unit intensity, on a surface at the origin whose f0 is 1, 0.04 and 0.5 in its three channels.
  Case next(const Domain& domain);
  std::vector<Case> take(std::size_t count, const Domain& domain);

  double uniform(const Interval& interval = {0, 1});
  double log_uniform(const Interval& interval);
  // Not an initializer_list, whose elements GCC 12 for Arm never stores if they are read at a computed index.
  template <typename T, std::size_t Count>
  T one_of(const T (&choices)[Count]) {
    return choices[static_cast<std::size_t>(uniform({0, Count}))];
  }
  Vec3 direction();
  // A unit vector at this cosine to the unit `axis`.
  Vec3 around(const Vec3& axis, double cosine);

 private:
  Vec3 toward_light(const Domain& domain, const Surface& surface, double half_size);

  std::uint64_t state_;
};

}  // namespace lux::reference
