#pragma once

#include <glm/mat4x4.hpp>
#include <optional>

#include "luxprobe/model/vectors.h"

namespace lux {

using Mat4 = glm::dmat4;

// Pixel (0, 0) is the top left one, and its centre is at (0.5, 0.5). Pixels are square.
struct Camera {
  Vec3 position{0, 0, 5};
  Vec3 target{0, 0, 0};  // Any point in the middle of the view.
  Vec3 up{0, 1, 0};
  double vertical_fov_degrees = 45;
  std::optional<double> orthographic_height;  // In metres; replaces the field of view.
  double near_metres = 0.05;
  double far_metres = 1000;
  int width = 96;
  int height = 64;
};

struct Ray {
  Vec3 origin;
  Vec3 direction;  // Unit.
};

// World to eye space, in which the camera looks along -Z with +Y up.
Mat4 view_matrix(const Camera& camera);

// Eye to clip space as glTF and OpenGL have it: +Y up, and depth from -1 (near) to 1 (far).
Mat4 projection_matrix(const Camera& camera);

// The ray through a place in the image, from the camera's own description and not from the matrices.
Ray camera_ray(const Camera& camera, const Vec2& pixel);

// Where in the image a point appears.
Vec2 project(const Camera& camera, const Vec3& point);

// The unit vector from a point to the eye.
Vec3 view_from(const Camera& camera, const Vec3& point);

}  // namespace lux
