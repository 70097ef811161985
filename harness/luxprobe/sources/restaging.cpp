#include "luxprobe/sources/restaging.h"

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>
#include <tuple>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/reference/outline.h"

namespace lux::exchange {
namespace {

constexpr int side = 33;  // Pixels. It is odd, so that there is a middle one.
constexpr std::size_t middle_pixel = side * side / 2;
constexpr double least_view_cosine = 0.04;  // Any lower, and the ray through a pixel's corner may miss its facet.

// What an engine pays for in a picture is its triangles and, far more, its materials.
constexpr std::size_t most_facets = 256;
constexpr std::size_t most_exact_materials = 48;
constexpr std::size_t palette_size = 16;

// A case as its light sees it.
struct Bearing {
  Vec3 to_light;
  Vec3 view;
  double metres = 1;    // To the light's centre,
  double gap = 1;       // and to its nearest point.
  double off_axis = 0;  // In radians, from the light's axis.
};

// As its cosine and sine. Near angles are as far apart as these are.
Vec2 angle_of(double cosine) { return {cosine, std::sqrt(std::max(1 - cosine * cosine, 0.0))}; }

double squared_distance(const Vec2& a, const Vec2& b) { return glm::dot(a - b, a - b); }

// Zero for a light that is the same in all directions.
Vec3 axis_of(const Light& light) {
  const LightTraits::Properties has = traits_of(light.type).has;
  return has.direction ? axes_of(light).direction : has.right ? axes_of(light).right : Vec3(0);
}

Bearing bearing_of(const Case& one) {
  const auto& [light, surface] = one;
  const Vec3 view = glm::normalize(surface.view);
  if (!is_placed(light.type)) return {has_direction(light.type) ? -axis_of(light) : view, view};
  const double metres = glm::distance(light.position, surface.position);
  const Vec3 to_light = (light.position - surface.position) / metres;
  return {to_light, view, metres, glm::distance(nearest_point(light, surface.position), surface.position),
          std::acos(std::clamp(-glm::dot(to_light, axis_of(light)), -1.0, 1.0))};
}

// The same for another light, in proportion to its size, or else its range, and to its cone.
Bearing carried_over(Bearing bearing, const Light& from, const Light& to) {
  const bool by_size = largest_extent(from) > 0 && largest_extent(to) > 0;
  const double factor = by_size                  ? largest_extent(to) / largest_extent(from)
                        : from.range && to.range ? *to.range / *from.range
                                                 : 1;
  bearing.metres *= factor;
  bearing.gap *= factor;
  if (to.type == LightType::spot)
    bearing.off_axis = std::min(bearing.off_axis * to.outer_degrees / from.outer_degrees, pi);
  return bearing;
}

bool can_be_drawn(const Case& one, const Vec3& eye) {
  return glm::dot(glm::normalize(one.surface.normal), glm::normalize(one.surface.view)) >= least_view_cosine &&
         placing_error(one.surface.position, eye) < bearing_of(one).gap / 100;
}

// Diffuse light can be seen from anywhere. It is drawn on a material that has no highlight.
Surface made_matte(Surface surface) {
  const Vec3 normal = glm::normalize(surface.normal);
  const Vec3 view = glm::normalize(surface.view);
  const double cosine = glm::dot(normal, view);
  if (cosine < least_view_cosine) surface.view = view + (1 - cosine) * normal;
  surface.f0 = Rgb(0);
  return surface;
}

// Axes in which a normal keeps what matters most: its angle to the light, or for a highlight to the half vector.
glm::dmat3 axes_between(const Vec3& to_light, const Vec3& view, Output output) {
  const Vec3 first = output == Output::diffuse ? to_light : glm::normalize(to_light + view);
  const Vec3 across = glm::cross(to_light, view);
  const Vec3 second = glm::length(across) > 1e-9 ? glm::normalize(across) : reference::perpendicular(first);
  return {first, second, glm::cross(first, second)};
}

// From four times the light's distance, the light is in view and floats still place it well. A close-up spans under 1%
// of that distance, so that all its pixels are samples of one value.
Camera camera_on(const Case& one, bool is_close_up) {
  const Bearing bearing = bearing_of(one);
  const double metres = is_close_up ? bearing.gap / 2 : 4 * std::min(bearing.metres, 8 * bearing.gap);
  const double widest = one.light.type == LightType::spot ? std::clamp(1.2 * one.light.outer_degrees, 2.0, 50.0) : 50;
  const glm::dmat3 axes = axes_between(bearing.view, bearing.to_light, Output::diffuse);
  return {.position = one.surface.position + metres * bearing.view,
          .target = one.surface.position,
          .up = 0.96 * axes[1] + 0.28 * axes[2],  // Askew, so that no two pixels mirror each other and tie.
          .vertical_fov_degrees = is_close_up ? 1 : widest,
          .width = side,
          .height = side};
}

// The pixels of one picture that are still free.
class Stage {
 public:
  Stage(const Light& light, const Camera& camera, Output output)
      : light_(light), axis_(axis_of(light)), camera_(camera), output_(output) {
    const std::vector<Ray> rays = rays_of(camera);
    const Vec3 to_light = light.position - camera.position;
    for (std::size_t pixel = 0; pixel < rays.size(); ++pixel) {
      const double along = glm::dot(to_light, rays[pixel].direction);
      if (pixel != middle_pixel)
        free_.push_back({pixel, rays[pixel].direction, along, along * rays[pixel].direction - to_light});
    }
  }

  // Gives `guest` this stage's light, and the place that is most like its own. Returns that pixel, if one is like
  // enough.
  std::optional<std::size_t> take(Case& guest) {
    const Bearing wanted = carried_over(bearing_of(guest), guest.light, light_);
    const std::optional<Place> place = best_place(wanted);
    if (!place) return std::nullopt;
    Case moved{light_, guest.surface};
    moved.surface.view = -free_[place->sight].direction;
    moved.surface.position = camera_.position - place->depth * moved.surface.view;
    const Bearing found = bearing_of(moved);
    const Vec3 normal = glm::normalize(guest.surface.normal);
    moved.surface.normal = axes_between(found.to_light, found.view, output_) *
                           (normal * axes_between(wanted.to_light, wanted.view, output_));
    const auto is_alike = [](double a, double b) { return a > b / 2 && a < 2 * b; };
    const bool is_seen_alike = is_alike(glm::dot(moved.surface.normal, found.view), glm::dot(normal, wanted.view));
    if (!can_be_drawn(moved, camera_.position) || (is_placed(light_.type) && !is_alike(found.gap, wanted.gap)) ||
        (output_ == Output::specular && !is_seen_alike)) {
      return std::nullopt;
    }
    guest = moved;
    const std::size_t pixel = free_[place->sight].pixel;
    free_.erase(free_.begin() + static_cast<std::ptrdiff_t>(place->sight));
    return pixel;
  }

 private:
  struct Sight {
    std::size_t pixel;
    Vec3 direction;
    double along;  // How far along the ray it is nearest to the light,
    Vec3 aside;    // and the way from the light to there.
  };
  struct Place {
    std::size_t sight;
    double depth;
  };

  // A ray is at the wanted distance from the light twice or never. Of all such points, this has the nearest angles.
  std::optional<Place> best_place(const Bearing& wanted) const {
    const double focus = glm::distance(camera_.position, camera_.target);
    const Vec2 to_eye = angle_of(glm::dot(wanted.to_light, wanted.view));
    const Vec2 to_axis = angle_of(std::cos(wanted.off_axis));
    const double eye_weight = output_ == Output::specular ? 1 : 0.03;
    const double axis_weight = light_.type == LightType::spot ? std::pow(90 / light_.outer_degrees, 2)
                               : axis_ == Vec3(0)             ? 0
                                                              : 0.3;
    std::optional<Place> best;
    double least_mismatch = 0.25;  // In squared radians.
    const auto consider = [&](const Place& place, double mismatch) {
      if (mismatch < least_mismatch && place.depth > focus / 10 && place.depth < 4 * focus)
        std::tie(best, least_mismatch) = std::pair(place, mismatch);
    };
    for (std::size_t i = 0; i < free_.size(); ++i) {
      const Sight& sight = free_[i];
      if (!is_placed(light_.type)) {
        consider({i, focus}, axis_ == Vec3(0)
                                 ? 0
                                 : eye_weight * squared_distance(angle_of(glm::dot(axis_, sight.direction)), to_eye));
        continue;
      }
      const double sine_squared = glm::dot(sight.aside, sight.aside) / (wanted.metres * wanted.metres);
      if (!(sine_squared < 1)) continue;
      const double sine = std::sqrt(sine_squared);
      for (const double cosine : {std::sqrt(1 - sine_squared), -std::sqrt(1 - sine_squared)}) {
        const double mismatch = eye_weight * squared_distance({cosine, sine}, to_eye);
        if (mismatch >= least_mismatch) continue;
        const double facing = glm::dot(axis_, sight.aside / wanted.metres + cosine * sight.direction);
        consider({i, sight.along + cosine * wanted.metres},
                 mismatch + axis_weight * squared_distance(angle_of(facing), to_axis));
      }
    }
    return best;
  }

  Light light_;
  Vec3 axis_;
  Camera camera_;
  Output output_;
  std::vector<Sight> free_;
};

template <typename Same>
std::size_t distinct_up_to(std::size_t most, const Pixels& pixels, Same same) {
  Pixels kinds;
  for (std::size_t i = 0; i < pixels.size() && kinds.size() < most; ++i) {
    if (std::ranges::none_of(kinds, [&](std::size_t kind) { return same(kind, pixels[i]); }))
      kinds.push_back(pixels[i]);
  }
  return kinds.size();
}

// The first facets keep their materials, and each later one takes that of the nearest roughness.
void share_materials(Question& question, const CasePicture& picture) {
  Pixels shown;
  for (const CasePicture::Facet& facet : picture.facets) shown.push_back(facet.index);
  std::vector<Surface>& surfaces = question.surfaces;
  const auto same = [&](std::size_t a, std::size_t b) {
    return surfaces[a].roughness == surfaces[b].roughness && surfaces[a].f0 == surfaces[b].f0;
  };
  if (distinct_up_to(most_exact_materials + 1, shown, same) <= most_exact_materials) return;
  for (const std::size_t index : std::span(shown).subspan(palette_size)) {
    const auto gap = [&](std::size_t other) {
      return std::abs(std::sqrt(surfaces[other].roughness) - std::sqrt(surfaces[index].roughness));
    };
    const Surface& nearest = surfaces[std::ranges::min(std::span(shown).first(palette_size), {}, gap)];
    std::tie(surfaces[index].roughness, surfaces[index].f0) = std::tie(nearest.roughness, nearest.f0);
  }
}

// Moves those of `waiting` that fit into the picture.
void fill(CasePicture& picture, Question& question, Pixels& waiting, bool keeps_lights) {
  const Light light = question.lights[picture.facets.front().index];
  Stage stage(light, picture.camera, question.output);
  Pixels left;
  std::size_t tried = 0;
  for (const std::size_t index : waiting) {
    Case guest{question.lights[index], question.surfaces[index]};
    const bool may_try =
        picture.facets.size() < most_facets && (!keeps_lights || guest.light == light) && ++tried < 3 * most_facets;
    if (const std::optional<std::size_t> pixel = may_try ? stage.take(guest) : std::nullopt) {
      picture.facets.push_back({index, *pixel});
      std::tie(question.lights[index], question.surfaces[index]) = std::tie(guest.light, guest.surface);
    } else {
      left.push_back(index);
    }
  }
  waiting = std::move(left);
  share_materials(question, picture);
}

// The first case that can be drawn as it is. Each light gets a picture before any gets a second.
Pixels::const_iterator next_host(const Question& question, const Pixels& waiting, bool in_close_up) {
  const auto can_host = [&](std::size_t index) {
    const Case one{question.lights[index], question.surfaces[index]};
    return bearing_of(one).gap > 0 && can_be_drawn(one, camera_on(one, in_close_up).position);
  };
  const auto with_new_light = std::ranges::find_if(waiting, [&](std::size_t index) {
    const auto has_it = [&](const CasePicture& picture) {
      return question.lights[picture.facets.front().index] == question.lights[index];
    };
    return std::ranges::none_of(question.pictures, has_it) && can_host(index);
  });
  return with_new_light != waiting.end() ? with_new_light : std::ranges::find_if(waiting, can_host);
}

}  // namespace

// A facet's corners lie on the grid that rasterisers snap to. What is left is rounding, which interpolation magnifies
// by up to the width of the picture in pixels: 2^-24, times 32, times 16 for the operations on the way.
double placing_error(const Vec3& point, const Vec3& eye) {
  return 0x1p-15 * (glm::distance(point, eye) + glm::length(point));
}

Question restaged(Question question) {
  const bool in_close_ups = question.lights.size() <= most_close_ups;
  const std::size_t most = in_close_ups ? most_close_ups : static_cast<std::size_t>(question.most_pictures);
  Pixels waiting = question.covered();
  std::ranges::fill(question.objects, no_object);
  // What a light refers to is laid out around its own cases, and may be in the way of a camera.
  std::erase_if(waiting, [&](std::size_t i) {
    const Light& light = question.lights[i];
    return (light.image && is_placed(light.type)) || light.profile || light.occluders;
  });
  if (waiting.empty()) return question;
  if (!in_close_ups) waiting = in_spread_order(waiting, waiting.size());
  if (question.output == Output::diffuse) {
    for (const std::size_t index : waiting) question.surfaces[index] = made_matte(question.surfaces[index]);
  }
  const auto same_light = [&](std::size_t a, std::size_t b) { return question.lights[a] == question.lights[b]; };
  const bool keeps_lights = distinct_up_to(most + 1, waiting, same_light) <= most;

  while (question.pictures.size() < most) {
    const auto host = next_host(question, waiting, in_close_ups);
    if (host == waiting.end()) break;
    CasePicture picture{camera_on({question.lights[*host], question.surfaces[*host]}, in_close_ups),
                        {{*host, middle_pixel}},
                        in_close_ups};
    waiting.erase(host);
    if (!in_close_ups) fill(picture, question, waiting, keeps_lights);
    for (const CasePicture::Facet& facet : picture.facets) question.objects[facet.index] = 0;
    question.pictures.push_back(std::move(picture));
  }
  if (!in_close_ups || question.covered().size() < question.lights.size()) question.lacks_cases = true;
  return question;
}

}  // namespace lux::exchange
