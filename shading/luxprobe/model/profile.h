// How bright a lamp is in each direction, as a goniophotometer measured it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lux {

// Linear in both angles between its measurements, and dark outside them. With D for the light's `direction` and R for
// its `right`, the angles V and H name the direction
//
//   type C:  cos V D + sin V (cos H R + sin H (R x D))     V within 0 to 180, H from exactly 0 to exactly 360
//   type B:  cos H (cos V D + sin V R) + sin H (D x R)     V within -180 to 180, H within -90 to 90
struct Profile {
  enum class Type { c, b };

  Type type = Type::c;
  std::vector<double> vertical;    // Degrees, rising; two or more.
  std::vector<double> horizontal;  // The same. A file's symmetry is written out.
  std::vector<double> candela;     // For each horizontal angle, every vertical one. Finite and not negative.
  // The full path that it was read from. One made in memory has a bare name, such as "lamp.ies", which an export gives
  // it.
  std::string file;

  double at(std::size_t h, std::size_t v) const { return candela[h * vertical.size() + v]; }
};

}  // namespace lux
