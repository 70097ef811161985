// Lights by their shape alone: white, of intensity 1, at the origin and shining along -Z. Sizes are in metres.
#pragma once

#include <memory>

#include "luxprobe/model/light.h"

namespace lux {

inline Light point_light() { return {.type = LightType::point}; }

// Half angles.
inline Light spot_light(double inner_degrees, double outer_degrees) {
  return {.type = LightType::spot, .inner_degrees = inner_degrees, .outer_degrees = outer_degrees};
}

// `direction` is the way the light travels.
inline Light directional_light(const Vec3& direction) {
  return {.type = LightType::directional, .direction = direction};
}

inline Light ambient_light() { return {.type = LightType::ambient}; }

// With no image, it is a uniform white.
inline Light environment_light(const std::shared_ptr<const LightImage>& image = {}) {
  return {.type = LightType::environment, .image = image};
}

inline Light sphere(double radius) { return {.type = LightType::sphere, .radius = radius}; }

inline Light rect(double width, double height) { return {.type = LightType::rect, .width = width, .height = height}; }

inline Light disk(double radius) { return {.type = LightType::disk, .radius = radius}; }

// Along X. `length` lies between the centres of the round ends, and `thickness` is the diameter.
inline Light tube(double length, double thickness) {
  return {.type = LightType::tube, .radius = thickness / 2, .length = length};
}

}  // namespace lux
