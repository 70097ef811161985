#include "luxprobe/reference/fog.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "luxprobe/model/occluders.h"
#include "luxprobe/reference/colors.h"
#include "luxprobe/reference/sight.h"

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

// The part of a ray that is integrated. Places on it are distances from the eye.
struct Path {
  Vec3 eye, direction;
  double length;
};

// Where a convex function is least, to 1e-14 of the span.
double lowest_place(const auto& convex, double from, double to) {
  for (int step = 0; step < 80; ++step) {
    const double third = (to - from) / 3;
    if (convex(from + third) < convex(to - third)) {
      to -= third;
    } else {
      from += third;
    }
  }
  return from;
}

// Where a function that rises on the way from `low` to `high` passes a level; one of the two if it never does.
double crossing(const auto& rising, double level, double low, double high) {
  for (int step = 0; step < 50; ++step) {
    const double middle = (low + high) / 2;
    (rising(middle) < level ? low : high) = middle;
  }
  return high;
}

// The roots of (axis . p)^2 = cosine^2 |p|^2 along the path. A cut that is on no edge does no harm.
void cut_at_cone(const Light& spot, double cosine, const Path& path, std::vector<double>& cuts) {
  const Vec3 axis = normalize(spot.direction);
  const auto form = [&](const Vec3& p, const Vec3& q) {
    return dot(axis, p) * dot(axis, q) - cosine * cosine * dot(p, q);
  };
  const Vec3 start = path.eye - spot.position;
  const double a = form(path.direction, path.direction);
  const double b = form(path.direction, start);
  const double c = form(start, start);
  const double q = -(b + std::copysign(std::sqrt(std::max(b * b - a * c, 0.0)), b));
  cuts.insert(cuts.end(), {q / a, c / q});
}

// Where the path enters or leaves the shadow that a triangle casts from the light's middle.
void cut_at_shadow(const Light& light, const Triangle& triangle, const Path& path, std::vector<double>& cuts) {
  const auto to_light = [&](const Vec3& point) {
    return is_placed(light.type) ? light.position - point : light.direction;
  };
  const Vec3 sheet = cross(path.direction, to_light(path.eye));  // The normal of the plane of the path and the light.
  const std::size_t before = cuts.size();
  for (std::size_t i = 0; i < 3; ++i) {
    const Vec3& from = triangle[i];
    const Vec3& to = triangle[(i + 1) % 3];
    if (dot(sheet, from - path.eye) * dot(sheet, to - path.eye) > 0) continue;
    const Vec3 side = cross(to - from, to_light(from));
    cuts.push_back(dot(side, from - path.eye) / dot(side, path.direction));
  }
  const Vec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  if (cuts.size() > before) cuts.push_back(dot(normal, triangle[0] - path.eye) / dot(normal, path.direction));
}

// A rule sees nothing between its nodes, and would report no error for it. So the first stretches end at every edge of
// the light, and are short where it peaks: they grow eightfold from there, however long the path is.
std::vector<double> first_cuts(const Source& source, const Fog& fog, const Path& path) {
  const Light& light = source.light;
  std::vector cuts{0.0, path.length};
  double peak = 0;
  double peak_width = 1 / fog.extinction;
  if (is_placed(light.type)) {
    const auto gap = [&](double place) {
      const Vec3 point = path.eye + place * path.direction;
      return distance(point, source.emitter ? source.emitter->nearest_point(point) : light.position);
    };
    peak = lowest_place(gap, 0, path.length);
    peak_width = std::min(peak_width, std::max(gap(peak), 0.01));
    cuts.push_back(peak);
    if (const std::optional<double> range = range_of(light)) {
      cuts.insert(cuts.end(), {crossing(gap, *range, peak, 0), crossing(gap, *range, peak, path.length)});
    }
  }
  for (double reach = 8 * peak_width; reach > 0 && reach < path.length; reach *= 8) {
    cuts.insert(cuts.end(), {peak - reach, peak + reach});
  }
  if (is_flat(light.type)) {
    cuts.push_back(dot(light.position - path.eye, light.direction) / dot(path.direction, light.direction));
  }
  if (light.type == LightType::spot) {
    for (const int edge : {0, 1}) cut_at_cone(light, cone_edges(light)[edge], path, cuts);
  }
  if (light.occluders) {
    for (const Triangle& triangle : light.occluders->triangles) cut_at_shadow(light, triangle, path, cuts);
  }
  std::erase_if(cuts, [&](double cut) { return !(cut >= 0 && cut <= path.length); });  // A missed edge may be a NaN.
  std::ranges::sort(cuts);
  cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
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

  const std::vector<double> cuts = first_cuts(Source(light), fog, {eye, direction, length(end - eye)});
  std::vector<Stretch> stretches;
  for (std::size_t i = 1; i < cuts.size(); ++i) stretches.push_back(integrate(cuts[i - 1], cuts[i]));
  while (true) {
    Glow sum;
    for (const Stretch& stretch : stretches) {
      sum.value += stretch.glow.value;
      sum.error += stretch.glow.error;
    }
    if (all_channels(sum.error) <= relative_error * all_channels(sum.value) || stretches.size() >= most_stretches) {
      return sum;
    }
    Stretch& worst =
        *std::ranges::max_element(stretches, {}, [](const Stretch& each) { return all_channels(each.glow.error); });
    const double middle = (worst.from + worst.to) / 2;
    const Stretch second = integrate(middle, worst.to);
    worst = integrate(worst.from, middle);
    stretches.push_back(second);
  }
}

}  // namespace lux::reference
