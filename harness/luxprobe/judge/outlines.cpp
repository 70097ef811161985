#include "luxprobe/judge/outlines.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <map>
#include <vector>

#include "luxprobe/judge/measures.h"
#include "luxprobe/judge/scales.h"
#include "luxprobe/model/occluders.h"

namespace lux {
namespace {

// One side of one triangle. Those that two triangles of a smooth surface share have the same ends.
struct Side {
  std::array<std::uint32_t, 2> ends;  // The lesser vertex first.
  std::size_t triangle;
  int way;  // 1 if the triangle runs from the first to the second, and -1 if back.
};

// In the order of their ends.
std::vector<Side> sides_of(const Mesh& mesh) {
  // A ball repeats its vertices along a seam that does not show. A box repeats them with other normals.
  std::map<std::array<long long, 6>, std::uint32_t> firsts;
  std::vector<std::uint32_t> welded;
  for (const Vertex& vertex : mesh.vertices) {
    std::array<long long, 6> key{};
    for (std::size_t i = 0; i < key.size(); ++i) {
      key[i] = std::llround(1e6 * (i < 3 ? vertex.position : vertex.normal)[static_cast<int>(i % 3)]);
    }
    welded.push_back(firsts.try_emplace(key, static_cast<std::uint32_t>(welded.size())).first->second);
  }

  std::vector<Side> sides;
  for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
    for (std::size_t i = 0; i < 3; ++i) {
      const std::uint32_t from = welded[mesh.indices[3 * triangle + i]];
      const std::uint32_t to = welded[mesh.indices[3 * triangle + (i + 1) % 3]];
      if (from != to) sides.push_back({{std::min(from, to), std::max(from, to)}, triangle, from < to ? 1 : -1});
    }
  }
  std::ranges::sort(sides, {}, &Side::ends);
  return sides;
}

void mark_along(const Camera& camera, Vec3 from, Vec3 to, std::vector<bool>& marked) {
  const Vec3 ahead = normalize(camera.target - camera.position);
  const auto past_near = [&](const Vec3& point) { return dot(point - camera.position, ahead) - camera.near_metres; };
  if (past_near(from) > past_near(to)) std::swap(from, to);
  if (past_near(to) <= 0) return;
  if (past_near(from) < 0) from = mix(from, to, past_near(from) / (past_near(from) - past_near(to)));

  // From here on, the centres of pixels are whole numbers.
  const Vec2 start = project(camera, from) - 0.5;
  const Vec2 end = project(camera, to) - 0.5;
  const Vec2 along = end - start;
  const Vec2 size(camera.width, camera.height);
  const double drift = vertex_drift;
  const glm::ivec2 first(clamp(ceil(min(start, end) - drift), Vec2(0), size));
  const glm::ivec2 last(clamp(floor(max(start, end) + drift), Vec2(-1), size - 1.0));
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      const double aside = along.x * (y - start.y) - along.y * (x - start.x);
      if (std::abs(aside) <= drift * (std::abs(along.x) + std::abs(along.y))) {
        marked[pixel_index(x, y, camera.width)] = true;
      }
    }
  }
}

void mark_outline(const Camera& camera, const Object& object, std::span<const Side> sides, std::vector<bool>& marked) {
  const Mesh& mesh = *object.mesh;
  std::vector<Vec3> points;
  points.reserve(mesh.vertices.size());
  for (const Vertex& vertex : mesh.vertices) points.emplace_back(object.transform * glm::dvec4(vertex.position, 1));
  std::vector<int> facings;
  for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
    const Vec3& corner = points[mesh.indices[i]];
    const Vec3 normal = cross(points[mesh.indices[i + 1]] - corner, points[mesh.indices[i + 2]] - corner);
    facings.push_back(dot(normal, view_from(camera, corner)) > 0 ? 1 : -1);
  }
  // Where a surface goes on across a side, its two triangles run opposite ways in the picture, and cancel.
  int sum = 0;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    sum += sides[i].way * facings[sides[i].triangle];
    if (i + 1 < sides.size() && sides[i + 1].ends == sides[i].ends) continue;
    if (sum != 0) mark_along(camera, points[sides[i].ends[0]], points[sides[i].ends[1]], marked);
    sum = 0;
  }
}

}  // namespace

Pixels pixels_on_outlines(const Scene& scene) {
  std::vector<bool> marked(pixel_index(0, scene.camera.height, scene.camera.width));
  std::map<const Mesh*, std::vector<Side>> sides;
  for (const Object& object : scene.objects) {
    if (!object.mesh) continue;  // The far end of a view through fog has none.
    const auto [entry, is_new] = sides.try_emplace(object.mesh.get());
    if (is_new) entry->second = sides_of(*object.mesh);
    mark_outline(scene.camera, object, entry->second, marked);
  }
  Pixels pixels;
  for (std::size_t pixel = 0; pixel < marked.size(); ++pixel) {
    if (marked[pixel]) pixels.push_back(pixel);
  }
  return pixels;
}

Pixels pixels_on_edges_of_light(const Question& view, const Truth& truth) {
  const auto has_size = [](const Light& light) { return is_extended(light.type) || is_wide_sun(light); };
  if (view.route != Route::direct || truth.stride != 1 || truth.origin != Truth::Origin::lights ||
      std::ranges::any_of(view.lights, has_size)) {
    return {};
  }
  const bool specular = view.output == Output::specular;
  Pixels pixels;
  for (const std::size_t pixel : truth.judged) {
    const Rgb& value = truth.value[pixel];
    Pixels neighbours{view.pixel_beside(pixel, 0, -1), view.pixel_beside(pixel, -1, 0), view.pixel_beside(pixel, 1, 0),
                      view.pixel_beside(pixel, 0, 1)};
    std::erase_if(neighbours, [&](std::size_t other) { return view.objects[other] != view.objects[pixel]; });
    double step = 0;
    for (const std::size_t other : neighbours) step = std::max(step, largest_channel(abs(truth.value[other] - value)));
    if (!(step > largest_channel(value) / 10)) continue;  // No edge runs between it and another.

    const auto is_steeper_toward = [&](std::size_t other) {
      Surface moved = view.surfaces[pixel];
      const Vec3 way = view.surfaces[other].position - moved.position;
      moved.position += double{vertex_drift} * (way - dot(way, moved.normal) * moved.normal);
      Rgb there(0);
      for (const Light& light : view.lights) {
        there +=
            output_of(reference::evaluate(light, moved, {!specular, specular, 1e-5, truth.laws}).value, view.output);
      }
      return largest_channel(abs(there - value)) > vertex_drift * step;
    };
    if (std::ranges::any_of(neighbours, is_steeper_toward)) pixels.push_back(pixel);
  }
  return pixels;
}

}  // namespace lux
