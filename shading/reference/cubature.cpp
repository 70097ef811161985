#include "luxprobe/reference/cubature.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/vector_relational.hpp>

#include "luxprobe/reference/conic.h"

namespace lux::reference {
namespace {

// The 11-point Gauss-Kronrod rule on [-1, 1] and its 5-point Gauss rule, with an idle lane to fill the vectors.
constexpr std::size_t order = 11;
constexpr std::size_t lanes = 12;
using Row = std::array<double, lanes>;
static_assert(Rays::count == order * lanes);

constexpr Row mirrored(const std::array<double, 6>& half, double sign) {
  Row row{};
  for (std::size_t i = 0; i < half.size(); ++i) {
    row[i] = sign * half[i];
    row[order - 1 - i] = half[i];
  }
  return row;
}
constexpr Row abscissas = mirrored(
    {0.9840853600948425, 0.9061798459386640, 0.7541667265708492, 0.5384693101056831, 0.2796304131617832, 0}, -1);
constexpr Row kronrod = mirrored({0.04258203675108183, 0.1152333166224734, 0.1868007965564926, 0.2410403392286476,
                                  0.2728498019125589, 0.2829874178574912},
                                 1);
constexpr Row gauss = mirrored({0, 0.2369268850561891, 0, 0.4786286704993665, 0, 0.5688888888888889}, 1);

// Past this many, the error is reported as it stands.
constexpr std::size_t most_patches = 2000;

struct Span {
  double middle = 0.5;
  double half = 0.5;

  double node(std::size_t i) const { return middle + half * abscissas[i]; }
};

// Part of one triangle of the fan: the directions of pole + out x (conic(around) - pole).
struct Patch {
  const Conic* conic;
  Span around, out;
  Pair value, error_around, error_out;
};

// The solid angle of a step in (around, out) is this, times `out`, over the cube of the direction's length.
double sweep_rate(const Vec3& pole, const Conic& conic, double t) {
  return dot(cross(pole, conic.at(t)), conic.velocity(t));
}

// The integral of one member of the pair, and the errors of the Gauss rule around and outward.
Vec3 weigh(const Rays::Lanes& values, const Row& rates, const Span& out) {
  Row fine{};
  Row coarse{};
  for (std::size_t j = 0; j < order; ++j) {
    const double fine_weight = kronrod[j] * out.node(j);
    const double coarse_weight = gauss[j] * out.node(j);
#pragma omp simd
    for (std::size_t i = 0; i < lanes; ++i) {
      fine[i] += fine_weight * values[j * lanes + i];
      coarse[i] += coarse_weight * values[j * lanes + i];
    }
  }
  Vec3 sums(0);
  for (std::size_t i = 0; i < order; ++i) {
    sums += rates[i] *
            Vec3(kronrod[i] * fine[i], (kronrod[i] - gauss[i]) * fine[i], kronrod[i] * std::abs(fine[i] - coarse[i]));
  }
  return {sums.x, std::abs(sums.y), std::abs(sums.z)};
}

Patch measure(const Vec3& pole, const Conic& conic, const Span& around, const Span& out, const Response& response) {
  Row rates, x, y, z;
  for (std::size_t i = 0; i < lanes; ++i) {
    const Vec3 spoke = conic.at(around.node(i)) - pole;
    rates[i] = around.half * out.half * sweep_rate(pole, conic, around.node(i));
    x[i] = spoke.x;
    y[i] = spoke.y;
    z[i] = spoke.z;
  }
  Rays rays;
  for (std::size_t j = 0; j < order; ++j) {
    const double reach = out.node(j);
#pragma omp simd
    for (std::size_t i = 0; i < lanes; ++i) {
      rays.x[j * lanes + i] = pole.x + reach * x[i];
      rays.y[j * lanes + i] = pole.y + reach * y[i];
      rays.z[j * lanes + i] = pole.z + reach * z[i];
    }
  }
  response.at(rays);
  const Vec3 first = weigh(rays.first, rates, out);
  const Vec3 second = weigh(rays.second, rates, out);
  return {&conic, around, out, {first.x, second.x}, {first.y, second.y}, {first.z, second.z}};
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
      const double value = response.at(direction).x;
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
    const std::vector<Conic> whole = conics_of(outline, response.frame());
    pole_ = brightest(whole, response);
    conics_ = evened_out(whole, response.focus(pole_));
    patches_.reserve(32);
    for (const Conic& conic : conics_) {
      if (!in_line_with_pole(conic)) patches_.push_back(measure(pole_, conic, {}, {}, response));
    }
    while (patches_.size() < most_patches) {
      const Integral sum = total();
      const Pair allowed = relative_error * max(abs(sum.value), 1e-100);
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
    for (const Patch& patch : patches_) {
      for (std::size_t i = 1; i < order; i += 2) {
        const double t = patch.around.node(i);
        const double rate = gauss[i] * patch.around.half * patch.out.half * sweep_rate(pole_, *patch.conic, t);
        for (std::size_t j = 1; j < order; j += 2) {
          const Vec3 ray = mix(pole_, patch.conic->at(t), patch.out.node(j));
          const double solid_angle = rate * gauss[j] * patch.out.node(j) / std::pow(length(ray), 3);
          if (solid_angle > 0) nodes.push_back({response_.frame().to_world(normalize(ray)), solid_angle});
        }
      }
    }
    return nodes;
  }

 private:
  bool in_line_with_pole(const Conic& conic) const {
    const Vec3 from = conic.from - pole_;
    const Vec3 to = conic.to - pole_;
    return conic.straight && std::abs(dot(pole_, cross(from, to))) <= 1e-15 * (length(from) + length(to));
  }

  void halve_worst(const Pair& weight) {
    Patch& worst = *std::ranges::max_element(
        patches_, {}, [&](const Patch& patch) { return dot(patch.error_around + patch.error_out, weight); });
    const bool around = dot(worst.error_around, weight) > dot(worst.error_out, weight);
    const auto half = [&, whole = worst](double side) {
      Patch part = whole;
      Span& span = around ? part.around : part.out;
      span = {span.middle + side * span.half / 2, span.half / 2};
      return measure(pole_, *part.conic, part.around, part.out, response_);
    };
    worst = half(-1);
    patches_.push_back(half(1));
  }

  const Response& response_;
  Vec3 pole_;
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

}  // namespace lux::reference
