// What is to be drawn, and the surfaces that drawing it reveals.
#pragma once

#include <glm/mat3x3.hpp>
#include <memory>
#include <vector>

#include "luxprobe/model/light.h"
#include "luxprobe/model/material.h"
#include "luxprobe/model/mesh.h"
#include "luxprobe/model/surface.h"
#include "luxprobe/scene/camera.h"
#include "luxprobe/scene/material_maps.h"

namespace lux {

// What a triangle shows from behind.
enum class Back {
  as_front,  // The same surface, seen from below.
  hidden,
  lit,  // A surface whose normal is reversed.
};

struct Object {
  std::shared_ptr<const Mesh> mesh;
  Mat4 transform{1};
  Material material;
  std::shared_ptr<const MaterialMaps> maps;  // May be null.
  Back back = Back::as_front;
};

// Whether what is behind it may show.
inline bool is_see_through(const Object& object) {
  return object.maps && (object.maps->blended || object.maps->transmission > 0);
}

struct Scene {
  std::vector<Object> objects;
  std::vector<Light> lights;
  Camera camera;
};

// Moves a mesh to `position`, with its +Z along `facing` and its +X along the part of `right` that is square to that.
Mat4 placed_at(const Vec3& position, const Vec3& facing = {0, 0, 1}, const Vec3& right = {1, 0, 0});

// Turns normals as the inverse transpose of `axes` does, but to any length, and so still exists when a scale is zero.
glm::dmat3 normal_matrix(const glm::dmat3& axes);

// Where a vertex lies in a map's texture.
Vec2 texture_place(const Mesh& mesh, const TextureMap& map, std::uint32_t vertex);

inline constexpr int no_object = -1;

// What one pixel sees, in world space, rounded as the GPU is given it.
struct VisiblePoint {
  glm::vec3 position{0, 0, 0};
  glm::vec3 normal{0, 0, 1};
  glm::vec3 tangent{1, 0, 0};
  int object = no_object;  // An index into Scene::objects.
};

// The surface that a light function is given for this point.
Surface surface_at(const Scene& scene, const VisiblePoint& point);
Surface surface_at(const Camera& camera, const VisiblePoint& point, const Material& material);

}  // namespace lux
