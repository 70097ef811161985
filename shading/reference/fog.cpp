#include "luxprobe/reference/fog.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace lux::reference {
namespace {

// The 7-point Gauss-Kronrod rule on [-1, 1], and its 3-point Gauss rule.
struct KronrodNode {
  double place, kronrod, gauss;
};
constexpr std::array<KronrodNode, 7> rule{{{-0.9604912687080203, 0.1046562260264673, 0},
                                           {-0.7745966692414834, 0.2684880898683334, 5.0 / 9},
                                           {-0.4342437493468026, 0.4013974147759622, 0},
                                           {0, 0.4509165386584741, 8.0 / 9},
                                           {0.4342437493468026, 0.4013974147759622, 0},
                                           {0.7745966692414834, 0.2684880898683334, 5.0 / 9},
                                           {0.9604912687080203, 0.1046562260264673, 0}}};

// Past this many, the error is reported as it stands.
constexpr std::size_t most_stretches = 400;

struct Stretch {
  double from, to;
  Glow glow;
};

double total(const Rgb& color) { return color.r + color.g + color.b; }

// The rule sees nothing between its nodes, so the first stretches end where the light peaks or has an edge. A cone's
// or a range's edges are found by starting with many.
std::vector<double> first_cuts(const Light& light, const Vec3& eye, const Vec3& direction, double length) {
  std::vector cuts{0.0, length, dot(light.position - eye, direction)};
  if (is_flat(light.type) && dot(direction, light.direction) != 0) {
    cuts.push_back(dot(light.position - eye, light.direction) / dot(direction, light.direction));
  }
  const int even = light.type == LightType::spot || light.range ? 32 : 1;
  for (int i = 1; i < even; ++i) cuts.push_back(length * i / even);
  std::erase_if(cuts, [&](double cut) { return cut < 0 || cut > length; });
  std::ranges::sort(cuts);
  return cuts;
}

}  // namespace

Glow fog_glow(const Light& light, const Fog& fog, const Vec3& eye, const Vec3& end, double relative_error) {
  if (eye == end) return {};
  const Vec3 direction = normalize(end - eye);
  Surface air{.view = -direction, .lobe = Lobe::medium, .anisotropy = fog.anisotropy, .extinction = fog.extinction};
  const auto integrate = [&](double from, double to) {
    Stretch stretch{from, to};
    Rgb coarse(0);
    for (const KronrodNode& node : rule) {
      const double distance = std::lerp(from, to, (node.place + 1) / 2);
      air.position = eye + distance * direction;
      const Estimate light_here = evaluate(light, air, {.diffuse = false, .relative_error = relative_error / 2});
      const Rgb weight = fog.albedo * fog.extinction * std::exp(-fog.extinction * distance) * (to - from) / 2.0;
      stretch.glow.value += node.kronrod * weight * light_here.value.specular;
      stretch.glow.error += node.kronrod * weight * light_here.error.specular;
      coarse += node.gauss * weight * light_here.value.specular;
    }
    stretch.glow.error += abs(stretch.glow.value - coarse);
    return stretch;
  };

  const std::vector<double> cuts = first_cuts(light, eye, direction, length(end - eye));
  std::vector<Stretch> stretches;
  for (std::size_t i = 1; i < cuts.size(); ++i) stretches.push_back(integrate(cuts[i - 1], cuts[i]));
  for (;;) {
    Glow sum;
    for (const Stretch& stretch : stretches) {
      sum.value += stretch.glow.value;
      sum.error += stretch.glow.error;
    }
    if (total(sum.error) <= relative_error * total(sum.value) || stretches.size() >= most_stretches) return sum;
    Stretch& worst =
        *std::ranges::max_element(stretches, {}, [](const Stretch& each) { return total(each.glow.error); });
    const double middle = (worst.from + worst.to) / 2;
    const Stretch second = integrate(middle, worst.to);
    worst = integrate(worst.from, middle);
    stretches.push_back(second);
  }
}

}  // namespace lux::reference
