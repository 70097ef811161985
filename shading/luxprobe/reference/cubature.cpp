#include "luxprobe/reference/cubature.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/vector_relational.hpp>
#include <memory>
#include <numbers>

#include "luxprobe/reference/conic.h"

namespace lux::reference {
namespace {

// The 11-point Gauss-Kronrod rule on [-1, 1] and its 5-point Gauss rule. A twelfth node, of no weight, stands at 1.
constexpr std::size_t order = 11;
constexpr std::size_t lanes = 12;
using Row = std::array<double, lanes>;
static_assert(Rays::count == lanes * lanes);

constexpr Row mirrored(const std::array<double, 6>& half, double sign, double last) {
  Row row{};
  for (std::size_t i = 0; i < half.size(); ++i) {
    row[i] = sign * half[i];
    row[order - 1 - i] = half[i];
  }
  row.back() = last;
  return row;
}
constexpr Row abscissas = mirrored(
    {0.9840853600948425, 0.9061798459386640, 0.7541667265708492, 0.5384693101056831, 0.2796304131617832, 0}, -1, 1);
constexpr Row kronrod = mirrored({0.04258203675108183, 0.1152333166224734, 0.1868007965564926, 0.2410403392286476,
                                  0.2728498019125589, 0.2829874178574912},
                                 1, 0);
constexpr Row gauss = mirrored({0, 0.2369268850561891, 0, 0.4786286704993665, 0, 0.5688888888888889}, 1, 0);

// Shadowing darkens a band along the horizon that can be thin enough to hide past a rule's last node. These weights
// bound what hides there: the gap's width, times how far the value at 1 is from the polynomial through the others.
constexpr Row hidden = [] {
  Row row{};
  for (std::size_t i = 0; i < lanes; ++i) {
    row[i] = 1 - abscissas[order - 1];
    for (std::size_t k = 0; k < order && i < order; ++k) {
      row[i] *= k == i ? -1 : (1 - abscissas[k]) / (abscissas[i] - abscissas[k]);
    }
  }
  return row;
}();

// Past this many, the error is reported as it stands.
constexpr std::size_t most_patches = 2000;

struct Span {
  double middle = 0.5;
  double half = 0.5;

  double node(std::size_t i) const { return middle + half * abscissas[i]; }
  double at(double share) const { return middle + half * (2 * share - 1); }
};

// Part of one triangle of the fan.
struct Patch {
  const Conic* conic;
  Span around, out;
  Pair value, error_around, error_out;
};

// The great arc from the pole to one point of a conic. Its directions are the pole mirrored about the points of a
// straight chord, which so covers half the angle, and stays well away from the origin even when the arc nears a half
// turn. The chord's far end has unit length under the focus, and that slows the pace where the lobe is.
struct Spoke {
  Vec3 end;
  double rate;  // At which the chords sweep volume along the conic.

  [[gnu::always_inline]] Spoke(const Focus& focus, const Conic& conic, double t) {
    const Vec3 point = conic.at(t);
    const Vec3 halfway = point + length(point) * focus.pole;
    const double shrink = 1 / focus.length(2.0 * halfway - dot(halfway, focus.pole) * focus.pole);
    end = shrink * halfway;
    rate = shrink * shrink * dot(cross(focus.pole, point), conic.velocity(t));
  }
};

struct Grid {
  Rays rays;
  alignas(32) Rays::Lanes solid_angles;  // Per unit of the rule's weights.
};

// A point c of a chord has the solid angle out x rate / |c|^3. Mirroring the pole about it multiplies that by four
// times the cosine between the two, as between a half vector and its reflection.
LUX_WIDE_VECTORS void lay_out(const Focus& focus, const Patch& patch, Grid& grid) {
  const Vec3 pole = focus.pole;
  const Focus own_focus = focus;  // Copies, which the compiler knows that the loop cannot change.
  const Conic conic = *patch.conic;
  Row rates, x, y, z;
  for (std::size_t i = 0; i < lanes; ++i) {
    const Spoke spoke(own_focus, conic, patch.around.node(i));
    rates[i] = patch.around.half * patch.out.half * spoke.rate;
    x[i] = spoke.end.x;
    y[i] = spoke.end.y;
    z[i] = spoke.end.z;
  }
  for (std::size_t j = 0; j < lanes; ++j) {
    const double out = patch.out.node(j);
#pragma omp simd
    for (std::size_t i = 0; i < lanes; ++i) {
      const double chord_x = (1 - out) * pole.x + out * x[i];
      const double chord_y = (1 - out) * pole.y + out * y[i];
      const double chord_z = (1 - out) * pole.z + out * z[i];
      const double shrink = 2 / (chord_x * chord_x + chord_y * chord_y + chord_z * chord_z);
      const double stretch = shrink * (chord_x * pole.x + chord_y * pole.y + chord_z * pole.z);
      grid.rays.x[j * lanes + i] = stretch * chord_x - pole.x;
      grid.rays.y[j * lanes + i] = stretch * chord_y - pole.y;
      grid.rays.z[j * lanes + i] = stretch * chord_z - pole.z;
      grid.solid_angles[j * lanes + i] = stretch * shrink * out * rates[i];
    }
  }
}

// The integral of one member of the pair, and the errors of the Gauss rule around and outward.
LUX_WIDE_VECTORS Vec3 weigh(const Rays::Lanes& values, const Rays::Lanes& solid_angles) {
  double sum = 0;
  double around = 0;
  double out = 0;
  Row fine{};
  Row coarse{};
  Row unseen{};
  for (std::size_t j = 0; j < lanes; ++j) {
#pragma omp simd
    for (std::size_t i = 0; i < lanes; ++i) {
      const double term = values[j * lanes + i] * solid_angles[j * lanes + i];
      fine[i] += kronrod[j] * term;
      coarse[i] += gauss[j] * term;
      unseen[i] += hidden[j] * term;
    }
  }
  for (std::size_t i = 0; i < order; ++i) {
    sum += kronrod[i] * fine[i];
    around += (kronrod[i] - gauss[i]) * fine[i];
    out += kronrod[i] * (std::abs(fine[i] - coarse[i]) + std::abs(unseen[i]));
  }
  return {sum, std::abs(around), out};
}

// A streak can pass between two nodes and show at neither, and then both rules agree on too little. Where the nodes are
// so far apart, this is about what the streak holds there: around and outward, for the pair's first member.
Vec2 unseen_streak(const Grid& grid, const Response& response) {
  constexpr double widest_step = 4;  // In half widths. A node then has at least a twenty-fifth of the peak.
  const Rays::Lanes offsets = response.off_streak(grid.rays);
  const auto between = [&](std::size_t from, std::size_t to, double share_of_square) {
    const double step = std::abs(offsets[to] - offsets[from]);
    if (offsets[from] * offsets[to] > 0 || step < widest_step) return 0.0;
    const double fall = 1 + offsets[from] * offsets[from];
    return grid.rays.first[from] * fall * fall * std::abs(grid.solid_angles[from]) * share_of_square * (pi / 2) / step;
  };
  Vec2 unseen(0);
  for (std::size_t j = 0; j < order; ++j) {
    for (std::size_t i = 0; i < order; ++i) {
      const std::size_t node = j * lanes + i;
      unseen.x += between(node, node + 1, kronrod[j] * (abscissas[i + 1] - abscissas[i]));
      unseen.y += between(node, node + lanes, kronrod[i] * (abscissas[j + 1] - abscissas[j]));
    }
  }
  return unseen;
}

// The lobe's peak if the outline holds it; if not, the brightest of some directions along the outline.
Vec3 brightest(const std::vector<Conic>& conics, const Response& response) {
  const Vec3 peak = response.peak();
  if (surround(conics, peak)) return peak;
  Vec3 best = normalize(conics.front().from);
  double most = 0;
  for (const Conic& conic : evened_out(conics, response.focus(peak))) {
    for (const double t : {0.0, 1.0 / 3, 2.0 / 3}) {
      const Vec3 direction = normalize(conic.at(t));
      // A pole on the horizon would have spokes that run along its shadowed band.
      const double value = response.at(direction).x * std::min(std::abs(direction.z / peak.z), 1.0);
      if (value <= most) continue;
      most = value;
      best = direction;
    }
  }
  return best;
}

class Fan {
 public:
  Fan(const Outline& outline, const Response& response, double relative_error) : response_(response) {
    const std::vector<Conic> whole = conics_of(outline, response.basis());
    focus_ = response.focus(brightest(whole, response));
    conics_ = evened_out(whole, focus_);
    patches_.reserve(32);
    for (const Conic& conic : conics_) {
      if (!in_line_with_pole(conic)) add_triangle(conic);
    }
    while (patches_.size() < most_patches) {
      const Integral sum = total();
      const Pair allowed = relative_error * max(abs(sum.value), 1e-100);  // A lobe may be 0 all over.
      if (!any(greaterThan(sum.error, allowed))) break;
      halve_worst(1.0 / allowed);
    }
  }

  Integral total() const {
    Integral sum;
    for (const Patch& patch : patches_) {
      sum.value += patch.value;
      sum.error += patch.error_around + patch.error_out;
    }
    return sum;
  }

  std::vector<Node> gauss_nodes() const {
    std::vector<Node> nodes;
    Grid grid;
    for (const Patch& patch : patches_) {
      lay_out(focus_, patch, grid);
      for (std::size_t i = 0; i < Rays::count; ++i) {
        const double solid_angle = gauss[i / lanes] * gauss[i % lanes] * grid.solid_angles[i];
        if (solid_angle > 0) nodes.push_back({response_.basis().to_world(grid.rays.direction(i)), solid_angle});
      }
    }
    return nodes;
  }

  // One coordinate runs through the patches in turn, each for as long as its share of the integral.
  std::vector<Node> lattice_nodes(std::size_t count, const Vec2& shift) const {
    const auto mass_of = [](const Patch& patch) { return std::abs(patch.value.x); };
    double mass = 0;
    for (const Patch& patch : patches_) mass += mass_of(patch);
    const double step = mass / static_cast<double>(count);
    std::vector<Node> nodes;
    Vec2 place(shift.x * step, shift.y);
    for (const Patch& patch : patches_) {
      for (; place.x < mass_of(patch); place = {place.x + step, glm::fract(place.y + std::numbers::phi)}) {
        const Spoke spoke(focus_, *patch.conic, patch.around.at(place.x / mass_of(patch)));
        const double out = patch.out.at(place.y);
        const Vec3 chord = mix(focus_.pole, spoke.end, out);
        const double shrink = 2 / dot(chord, chord);
        const double stretch = shrink * dot(chord, focus_.pole);
        const double area = 4 * patch.around.half * patch.out.half * step / mass_of(patch);
        nodes.push_back(
            {response_.basis().to_world(stretch * chord - focus_.pole), stretch * shrink * out * spoke.rate * area});
      }
      place.x -= mass_of(patch);
    }
    return nodes;
  }

 private:
  // Its triangle then has no area, to the last digit. A narrow focus makes the conic's own points very short.
  bool in_line_with_pole(const Conic& conic) const {
    const Vec3 from = normalize(conic.from) - focus_.pole;
    const Vec3 to = normalize(conic.to) - focus_.pole;
    return conic.straight && std::abs(dot(focus_.pole, cross(from, to))) <= 1e-15 * (length(from) + length(to));
  }

  Patch measured(Patch patch) const {
    Grid grid;
    lay_out(focus_, patch, grid);
    response_.at(grid.rays);
    Vec3 first = weigh(grid.rays.first, grid.solid_angles);
    if (response_.has_streak()) first += Vec3(0, unseen_streak(grid, response_));
    const Vec3 second = weigh(grid.rays.second, grid.solid_angles);
    return {patch.conic, patch.around, patch.out, {first.x, second.x}, {first.y, second.y}, {first.z, second.z}};
  }

  // A narrow focus leaves the lobe's far tail a sliver at the rim, as thin as the spokes' ends are short. No node would
  // fall in it, and so no error would show, were the triangle not cut into ever thinner bands: each an eighth of
  // the last, until the sliver is a sixteenth of one, where two of its nodes fall.
  void add_triangle(const Conic& conic) {
    const double sliver = length(Spoke(focus_, conic, 0.5).end);
    double left = 1;
    while (left > 16 * sliver) {
      const double next = left / 8;
      patches_.push_back(measured({&conic, {}, {1 - (left + next) / 2, (left - next) / 2}}));
      left = next;
    }
    patches_.push_back(measured({&conic, {}, {1 - left / 2, left / 2}}));
  }

  void halve_worst(const Pair& weight) {
    Patch& worst = *std::ranges::max_element(
        patches_, {}, [&](const Patch& patch) { return dot(patch.error_around + patch.error_out, weight); });
    const bool around = dot(worst.error_around, weight) > dot(worst.error_out, weight);
    const auto half = [&, whole = worst](double side) {
      Patch part = whole;
      Span& span = around ? part.around : part.out;
      span = {span.middle + side * span.half / 2, span.half / 2};
      return measured(part);
    };
    worst = half(-1);
    patches_.push_back(half(1));
  }

  const Response& response_;
  Focus focus_;
  std::vector<Conic> conics_;
  std::vector<Patch> patches_;
};

}  // namespace

Integral integrate(const Outline& outline, const Response& response, double relative_error) {
  return outline.empty() ? Integral{} : Fan(outline, response, relative_error).total();
}

std::vector<Node> nodes(const Outline& outline, const Response& response, double relative_error) {
  return outline.empty() ? std::vector<Node>{} : Fan(outline, response, relative_error).gauss_nodes();
}

NodeScatter scatter_over(const Outline& outline, const Response& response) {
  const auto fan = std::make_shared<const Fan>(outline, response, 1e-2);
  return [fan](std::size_t count, const Vec2& shift) { return fan->lattice_nodes(count, shift); };
}

}  // namespace lux::reference
