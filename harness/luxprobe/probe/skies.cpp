#include "luxprobe/probe/skies.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/shapes.h"
#include "luxprobe/scene/pixel_index.h"

namespace lux {
namespace {

// The middle column is +X, the top row +Y, and columns run toward +Z.
Vec3 sky_direction(const Vec2& place) {
  const double turn = 2 * pi * (place.x - 0.5);
  const double polar = pi * place.y;
  return {std::sin(polar) * std::cos(turn), std::cos(polar), std::sin(polar) * std::sin(turn)};
}

// From 1 well inside a shape to 0 well outside, over a degree or two.
double within_edge(double radians_inside) { return glm::smoothstep(-0.015, 0.015, radians_inside); }

Rgb in_the_studio(const Vec3& unit) {
  const auto lamp = [&](const Vec3& toward, double radius) {
    return within_edge(radius - distance(unit, normalize(toward)));
  };
  const double heading = std::atan2(unit.z, unit.x);
  const auto panel = [&](const Vec2& middle, const Vec2& half) {
    const Vec2 inside = half - abs(Vec2(heading, unit.y) - middle);
    return within_edge(std::min(inside.x, inside.y));
  };
  return mix(Rgb(0.12, 0.09, 0.06), Rgb(0.2, 0.25, 0.35), glm::smoothstep(-0.1, 0.2, unit.y)) +
         Rgb(300, 270, 220) * lamp({-0.5, 0.6, 0.7}, 0.03) + Rgb(60, 25, 10) * lamp({0.9, 0.15, -0.6}, 0.07) +
         Rgb(25, 30, 40) * panel({-1.9, 0.5}, {0.35, 0.025}) + Rgb(3, 4, 5) * panel({0.5, 0.3}, {0.3, 0.22});
}

}  // namespace

Light painted_sky(const std::string& name, int rows, const SkyPaint& paint, int samples) {
  LightImage image{.width = 2 * rows, .height = rows, .file = name + ".exr"};
  for (int row = 0; row < image.height; ++row) {
    for (int column = 0; column < image.width; ++column) {
      Rgb sum(0);
      for (int i = 0; i < samples * samples; ++i) {
        const Vec2 within = (Vec2(glm::ivec2(i % samples, i / samples)) + 0.5) / static_cast<double>(samples);
        sum += paint(sky_direction((Vec2(column, row) + within) / Vec2(image.width, image.height)));
      }
      image.texels.emplace_back(sum / static_cast<double>(samples * samples));
    }
  }
  return environment_light(checked_image(std::move(image)));
}

Light studio_sky(int rows) { return painted_sky("studio", rows, in_the_studio); }

SunnySky sunny_sky(const std::string& name, int rows, const Vec2& place, double nits) {
  const Vec2 size(2 * rows, rows);
  const glm::ivec2 texel = place * size;
  const Vec3 to_sun = sky_direction((Vec2(texel) + 0.5) / size);
  const Rgb sun = nits * Rgb(1, 0.9, 0.7);
  const Rgb lux = sun * std::pow(pi / rows, 2) * std::hypot(to_sun.x, to_sun.z);

  LightImage image{.width = 2 * rows, .height = rows, .file = name + ".exr"};
  image.texels.assign(pixel_index(0, image.height, image.width), lux / (200 * pi));
  image.texels[pixel_index(texel.x, texel.y, image.width)] = sun;
  return {environment_light(checked_image(std::move(image))), to_sun, lux};
}

Scene ball_under(const Light& light, const Vec3& toward_eye, const Material& material) {
  static const auto ball = sphere_mesh(1);
  const Camera camera{.position = 5.0 * normalize(toward_eye),
                      .target = {0.03, -0.02, 0.01},
                      .vertical_fov_degrees = 25,
                      .near_metres = 1,
                      .far_metres = 10,
                      .width = 32,
                      .height = 32};
  return {{{ball, Mat4(1), material}}, {light}, camera};
}

}  // namespace lux
