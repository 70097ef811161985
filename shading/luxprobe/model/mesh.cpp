#include "luxprobe/model/mesh.h"

#include <cmath>

namespace lux {
namespace {

// A grid of (columns + 1) x (rows + 1) vertices, where `vertex_at` maps the unit square to the surface.
template <typename VertexAt>
void add_patch(Mesh& mesh, std::uint32_t columns, std::uint32_t rows, VertexAt vertex_at) {
  for (std::uint32_t row = 0; row <= rows; ++row) {
    for (std::uint32_t column = 0; column <= columns; ++column) {
      const auto here = static_cast<std::uint32_t>(mesh.vertices.size());
      const std::uint32_t above = here + columns + 1;
      mesh.vertices.push_back(vertex_at(static_cast<double>(column) / columns, static_cast<double>(row) / rows));
      if (row < rows && column < columns) {
        mesh.indices.insert(mesh.indices.end(), {here, here + 1, above + 1, here, above + 1, above});
      }
    }
  }
}

void add_face(Mesh& mesh, const Vec3& centre, const Vec3& across, const Vec3& up) {
  add_patch(mesh, 1, 1, [&](double u, double v) {
    return Vertex{.position = centre + (u - 0.5) * across + (v - 0.5) * up,
                  .normal = glm::normalize(glm::cross(across, up)),
                  .tangent = {glm::normalize(across), 1}};
  });
}

}  // namespace

std::shared_ptr<const Mesh> quad_mesh(double width, double height) {
  const auto mesh = std::make_shared<Mesh>();
  add_face(*mesh, {0, 0, 0}, {width, 0, 0}, {0, height, 0});
  return mesh;
}

std::shared_ptr<const Mesh> box_mesh(const Vec3& size) {
  const auto mesh = std::make_shared<Mesh>();
  const Vec3 edges[] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
  for (int axis = 0; axis < 3; ++axis) {
    for (const double side : {1.0, -1.0}) {
      add_face(*mesh, side * edges[axis] / 2.0, side * edges[(axis + 1) % 3], edges[(axis + 2) % 3]);
    }
  }
  return mesh;
}

std::shared_ptr<const Mesh> sphere_mesh(double radius) {
  const auto mesh = std::make_shared<Mesh>();
  add_patch(*mesh, 64, 32, [&](double u, double v) {
    const double longitude = 2 * pi * u;
    const double latitude = pi * (v - 0.5);
    const Vec3 normal(std::cos(latitude) * std::sin(longitude), std::sin(latitude),
                      std::cos(latitude) * std::cos(longitude));
    return Vertex{
        .position = radius * normal, .normal = normal, .tangent = {std::cos(longitude), 0, -std::sin(longitude), 1}};
  });
  return mesh;
}

std::shared_ptr<const Mesh> disk_mesh(double radius) {
  const auto mesh = std::make_shared<Mesh>();
  add_patch(*mesh, 64, 1, [&](double u, double v) {
    return Vertex{.position = radius * (1 - v) * Vec3(std::cos(2 * pi * u), std::sin(2 * pi * u), 0)};
  });
  return mesh;
}

std::shared_ptr<const Mesh> capsule_mesh(double length, double radius) {
  const auto mesh = std::make_shared<Mesh>();
  // A sphere whose equator is there twice, once for each half; the row between the two is the barrel.
  constexpr std::uint32_t rows = 33;
  add_patch(*mesh, 64, rows, [&](double u, double v) {
    const double side = v < 0.5 ? -1 : 1;
    const double latitude = pi * ((v - 0.5) * rows - side / 2) / (rows - 1);
    const Vec3 around(0, std::cos(2 * pi * u), std::sin(2 * pi * u));
    const Vec3 normal = Vec3(std::sin(latitude), 0, 0) + std::cos(latitude) * around;
    return Vertex{.position = radius * normal + Vec3(side * length / 2, 0, 0),
                  .normal = normal,
                  .tangent = {0, -around.z, around.y, 1}};
  });
  return mesh;
}

}  // namespace lux
