#include "luxprobe/probe/independent_cases.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/probe/varied_cases.h"
#include "luxprobe/reference/punctual.h"

namespace lux {
namespace {

enum class Setting { anywhere, along_axes, open_world };

// One part of a parameter's range, and the share of the draws that fall in it. With equal ends it is one exact value.
struct Band {
  double share;
  reference::Interval interval;
  bool by_decades = false;
};
constexpr bool decades = true;

// Draws one case. Each statement makes at most one draw, since compilers order the operands of an expression freely.
class CaseDrawer {
 public:
  CaseDrawer(reference::RandomCases& random, LightType type) : random_(random), light_{.type = type} {}

  Case draw(EmitterSizes sizes, Setting setting) {
    draw_surface();
    place_light(toward_light(), setting);
    if (is_emitter(light_.type)) shape_emitter(sizes);
    if (is_punctual(light_.type)) draw_falloff();
    if (light_.type == LightType::spot) aim_spot();
    if (is_placed(light_.type)) draw_range();
    draw_brightness();
    if (setting == Setting::along_axes) turn_onto_axes();
    return {light_, surface_};
  }

 private:
  bool chance(double share) { return random_.uniform() < share; }

  // The last band takes what the others leave.
  double from(std::initializer_list<Band> bands) {
    double left = random_.uniform();
    const Band* band = bands.begin();
    while (band + 1 != bands.end() && (left -= band->share) >= 0) ++band;
    return band->by_decades ? random_.log_uniform(band->interval) : random_.uniform(band->interval);
  }

  // Its brightest channel is 1.
  Rgb tint() {
    if (chance(0.15)) return Rgb(1);
    Rgb color;
    for (const int channel : {0, 1, 2}) color[channel] = from({{0.15, {0, 0}}, {0.85, {0.02, 1}}});
    color[random_.one_of({0, 1, 2})] = 1;
    return color;
  }

  Vec3 any_axis() {
    Vec3 axis(0);
    const int index = random_.one_of({0, 1, 2});
    axis[index] = random_.one_of({1.0, -1.0});
    return axis;
  }

  void draw_surface() {
    surface_.normal = chance(0.3) ? any_axis() : random_.direction();
    const double view_cosine =
        from({{0.05, {-0.9, 0}}, {0.35, {1e-3, 0.2}, decades}, {0.45, {0.2, 1}}, {0.1, {0.99, 1}}, {0.05, {1, 1}}});
    surface_.view = random_.around(surface_.normal, view_cosine);
    surface_.roughness = from({{0.05, {0, 0}}, {0.25, {0.02, 0.15}}, {0.65, {0.15, 1}}, {0.05, {1, 1}}});
    surface_.f0 = tint();
    surface_.f0 *= from({{0.05, {0, 0}}, {0.5, {1e-3, 0.2}, decades}, {0.35, {0.2, 1}}, {0.1, {1, 1}}});
  }

  // Anywhere, and then for half the cases drawn toward the mirror direction, to within a sharp highlight.
  Vec3 toward_light() {
    const Vec3& normal = surface_.normal;
    const double height = from({{0.08, {-1, 0}}, {0.22, {1e-3, 0.2}, decades}, {0.65, {0.2, 1}}, {0.05, {1, 1}}});
    const Vec3 anywhere = random_.around(normal, height);
    const double view_cosine = dot(surface_.view, normal);
    const Vec3 mirror = (std::abs(view_cosine) + view_cosine) * normal - surface_.view;
    return normalize(mix(mirror, anywhere, from({{0.5, {1, 1}}, {0.5, {1e-4, 0.4}, decades}})));
  }

  void place_light(const Vec3& toward, Setting setting) {
    metres_ = from({{0.25, {3e-3, 0.3}, decades}, {0.45, {0.3, 30}, decades}, {0.3, {30, 1e4}, decades}});
    double from_origin = metres_ * from({{0.1, {0, 0}}, {0.9, {0.01, 10}, decades}});
    if (setting == Setting::along_axes) from_origin = 0;  // So that turning it rounds nothing away.
    if (setting == Setting::open_world) from_origin = std::min(random_.log_uniform({100, 3e4}), 1e4 * metres_);
    surface_.position = as_floats(from_origin * random_.direction());
    light_.position = as_floats(surface_.position + metres_ * toward);
    light_.direction = normalize(surface_.position - light_.position);
  }

  void shape_emitter(EmitterSizes sizes) {
    const LightTraits::Properties has = traits_of(light_.type).has;
    // From face on, or broadside, to edge on, or end on.
    const double facing = from({{0.25, {1e-3, 0.2}, decades}, {0.65, {0.2, 1}}, {0.1, {1, 1}}});
    const Vec3 to_surface = light_.direction;
    light_.direction = random_.around(to_surface, facing);
    light_.right = has.direction ? random_.around(light_.direction, 0)
                                 : random_.around(to_surface, std::sqrt(1 - facing * facing));
    if (chance(0.5)) light_.right = -light_.right;
    if (is_flat(light_.type)) {
      light_.two_sided = chance(0.4);
      if (chance(light_.two_sided ? 0.5 : 0.1)) light_.direction = -light_.direction;
    }

    const bool any_size = sizes == EmitterSizes::any;
    const double half =
        metres_ * (any_size ? from({{0.2, {1e-5, 0.03}, decades}, {0.6, {0.03, 3}, decades}, {0.2, {3, 100}, decades}})
                            : from({{0.3, {0, 0}}, {0.7, {1e-8, 3e-7}, decades}}));
    const double lesser =
        half * from({{any_size ? 0.05 : 0, {0, 0}}, {0.25, {1e-3, 0.1}, decades}, {0.6, {0.1, 1}}, {0.1, {1, 1}}});
    const bool upright = chance(0.3);  // A rect that is taller than wide, or a tube that is thicker than long.
    if (has.width || has.length) (has.width ? light_.width : light_.length) = 2 * (upright ? lesser : half);
    if (has.height) light_.height = 2 * (upright ? half : lesser);
    if (!has.radius && !has.thickness) return;
    const double radius = has.radius || upright ? half : lesser;
    if (is_flat(light_.type)) {
      light_.radius = radius;
      return;
    }
    // A solid one is thinned until it leaves the surface outside, or else is made to enclose it.
    const double to_core = gap();
    const double wanted = std::min(radius / to_core, 30.0);
    enclosed_ = any_size && chance(0.15);
    light_.radius = to_core * (enclosed_ ? random_.log_uniform({1.001, 30}) : wanted / std::hypot(1.0, wanted));
  }

  void draw_falloff() {
    light_.falloff = random_.one_of({Falloff::windowed, Falloff::gltf, Falloff::classic});
    if (light_.falloff != Falloff::classic) return;
    for (const int term : {0, 1, 2}) light_.attenuation[term] = random_.log_uniform({1e-3, 3});
  }

  // The surface lies in the full beam, in the penumbra or outside, however narrow each of those is.
  void aim_spot() {
    light_.cone = random_.one_of({Cone::squared, Cone::linear, Cone::smoothstep});
    light_.outer_degrees = from({{0.3, {1, 20}, decades}, {0.5, {20, 90}}, {0.2, {90, 175}}});
    const double softness = from({{0.15, {0, 0}}, {0.35, {3e-3, 0.3}, decades}, {0.4, {0.3, 1}}, {0.1, {1, 1}}});
    light_.inner_degrees = light_.outer_degrees * (1 - softness);
    const Vec2 edges = reference::cone_edges(light_);
    const double full = std::min(edges.y, 1.0);
    const double end = chance(0.1) ? -1 : chance(0.55) ? full : 1;
    // Never on the outer edge itself, where a shader with no least penumbra has a step.
    const double cosine = std::lerp(end == 1 ? full : edges.x, end, random_.uniform({0.02, 1}));
    light_.direction = random_.around(light_.direction, cosine);
  }

  void draw_range() {
    const double share_of_range = from({{0.3, {0, 0}}, {0.2, {1e-3, 0.3}, decades}, {0.45, {0.3, 1}}, {0.05, {1, 3}}});
    // With none, a windowed point or spot would get a range that follows from its brightness.
    const bool automatic = reference::range_of(light_).has_value();
    if (share_of_range == 0 && !automatic) return;
    light_.range = (enclosed_ ? metres_ : gap()) / std::max(share_of_range, 1e-6);
  }

  void draw_brightness() {
    light_.color = tint();
    light_.color *= from({{0.6, {1, 1}}, {0.4, {0.1, 4}, decades}});
    const double lux = random_.log_uniform({1e-6, 1e8});  // At the surface, near enough.
    const double candela = is_placed(light_.type) ? std::min(lux * metres_ * metres_, 1e13) : lux;
    if (!is_emitter(light_.type)) {
      light_.intensity = candela;
    } else if (candela < 1e14 * shown_area(light_)) {
      light_.intensity = candela / shown_area(light_);
    } else {
      light_.lumens = candela;  // Nits cannot say how bright so small an emitter is.
    }
  }

  // Turns the whole case, so that the light's direction and its right are each exactly an axis.
  void turn_onto_axes() {
    const LightAxes axes = axes_of(light_);
    const Vec3 direction = any_axis();
    const Vec3 right =
        chance(0.5) ? Vec3(direction.y, direction.z, direction.x) : Vec3(direction.z, direction.x, direction.y);
    for (Vec3* vector : {&light_.position, &surface_.normal, &surface_.view}) {
      *vector = dot(*vector, axes.direction) * direction + dot(*vector, axes.right) * right +
                dot(*vector, cross(axes.direction, axes.right)) * cross(direction, right);
    }
    light_.position = as_floats(light_.position);
    light_.direction = direction;
    light_.right = right;
  }

  double gap() const { return distance(nearest_point(light_, surface_.position), surface_.position); }

  reference::RandomCases& random_;
  Light light_;
  Surface surface_;
  double metres_ = 1;  // From the surface to the light's centre.
  bool enclosed_ = false;
};

}  // namespace

std::vector<Case> independent_cases(reference::RandomCases& random, LightType type, std::size_t count,
                                    EmitterSizes sizes) {
  std::vector<Case> cases(count);
  for (Case& one : cases) one = CaseDrawer(random, type).draw(sizes, Setting::anywhere);
  return cases;
}

std::vector<Case> modelled_cases(reference::RandomCases& random, LightType type, std::size_t count,
                                 EmitterSizes sizes) {
  std::vector<Case> cases(count);
  for (std::size_t i = 0; i < count; ++i) {
    cases[i] = CaseDrawer(random, type).draw(sizes, i < count / 2 ? Setting::along_axes : Setting::open_world);
  }
  return cases;
}

}  // namespace lux
