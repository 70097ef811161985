#include "luxprobe/sources/case_pictures.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/sources/restaging.h"

namespace lux::exchange {
namespace {

// In pixels from the middle of the facet's own, anticlockwise.
constexpr std::array<Vec2, 3> within_a_pixel{{{-0.5, 0.5}, {0.5, 0.5}, {0, -0.5}}};
constexpr std::array<Vec2, 3> around_the_view{{{-36.5, 18.5}, {36.5, 18.5}, {0, -56.5}}};

// A fit promises nothing so fine, and these are the costly integrals.
bool is_fitted(const Case& one, Output output) {
  return output == Output::specular &&
         largest_extent(one.light) > glm::distance(one.light.position, one.surface.position) / 100;
}

}  // namespace

std::string picture_name(const Question& question, std::size_t picture) {
  return question.name + "-p" + std::to_string(picture + 1);
}

Scene scene_of(const Question& question, const CasePicture& picture) {
  Scene scene{.lights = {question.lights[picture.facets.front().index]}, .camera = picture.camera};
  Camera& camera = scene.camera;
  const Vec3 forward = glm::normalize(camera.target - camera.position);
  std::tie(camera.near_metres, camera.far_metres) = std::pair(INFINITY, 0);
  std::vector<std::shared_ptr<Mesh>> meshes;
  for (const auto& [index, pixel] : picture.facets) {
    const Surface& surface = question.surfaces[index];
    const Material material{.base_color = surface.f0, .metallic = 1, .roughness = surface.roughness};
    const auto object =
        static_cast<std::size_t>(std::ranges::find(scene.objects, material, &Object::material) - scene.objects.begin());
    if (object == meshes.size())
      scene.objects.push_back({meshes.emplace_back(std::make_shared<Mesh>()), placed_at(camera.target), material});

    Mesh& mesh = *meshes[object];
    const Vec3 normal = glm::normalize(surface.normal);
    const auto width = static_cast<std::size_t>(camera.width);
    for (const Vec2& corner : picture.is_close_up ? around_the_view : within_a_pixel) {
      const Ray ray = camera_ray(camera, Vec2(pixel % width, pixel / width) + 0.5 + corner);
      const Vec3 from_eye =
          ray.direction * glm::dot(surface.position - ray.origin, normal) / glm::dot(ray.direction, normal);
      mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      mesh.vertices.push_back({.position = ray.origin + from_eye - camera.target, .normal = normal});
      camera.near_metres = std::min(camera.near_metres, glm::dot(from_eye, forward) / 2);
      camera.far_metres = std::max(camera.far_metres, glm::dot(from_eye, forward) * 2);
    }
  }
  return scene;
}

std::vector<VisiblePoint> points_of(const Question& question, const CasePicture& picture) {
  std::vector<VisiblePoint> points;
  for (const auto& [index, pixel] : picture.facets) {
    const Surface& surface = question.surfaces[index];
    points.push_back(
        {.position = surface.position, .normal = glm::normalize(surface.normal), .object = static_cast<int>(pixel)});
  }
  return points;
}

Values placing_slack(const Question& question, const Laws& laws) {
  Pixels indices;
  std::vector<Case> cases;  // Each as it is, and then moved along each axis.
  for (const CasePicture& picture : question.pictures) {
    for (const CasePicture::Facet& facet : picture.facets) {
      const Case one{question.lights[facet.index], question.surfaces[facet.index]};
      if (is_fitted(one, question.output)) continue;
      indices.push_back(facet.index);
      cases.push_back(one);
      for (const int axis : {0, 1, 2}) {
        Surface& moved = cases.emplace_back(one).surface;
        moved.position[axis] += placing_error(one.surface.position, picture.camera.position);
        moved.view = view_from(picture.camera, moved.position);
      }
    }
  }
  const bool specular = question.output == Output::specular;
  const std::vector<reference::Estimate> estimates = reference::evaluate(cases, {!specular, specular, 1e-5, laws});
  const auto value = [&](std::size_t i) { return output_of(estimates[i].value, question.output); };
  Values slack(question.size(), Rgb(0));
  for (std::size_t i = 0; i < cases.size(); ++i) slack[indices[i / 4]] += glm::abs(value(i) - value(i / 4 * 4));
  return slack;
}

Bend bend_within(const Question& question, const CasePicture& close_up, int radius_pixels, const Laws& laws) {
  const std::size_t index = close_up.facets.front().index;
  const Case one{question.lights[index], question.surfaces[index]};
  if (radius_pixels == 0 || is_fitted(one, question.output)) return {};
  const Camera& camera = close_up.camera;
  const bool specular = question.output == Output::specular;
  Bend bend;
  const auto light_at = [&](const Vec2& offset) {
    const Ray ray = camera_ray(camera, Vec2(camera.width, camera.height) / 2.0 + offset);
    Surface surface = one.surface;
    surface.position = ray.origin + ray.direction * glm::dot(surface.position - ray.origin, surface.normal) /
                                        glm::dot(ray.direction, surface.normal);
    surface.view = view_from(camera, surface.position);
    const reference::Estimate estimate = reference::evaluate(one.light, surface, {!specular, specular, 1e-5, laws});
    const Rgb light = output_of(estimate.value, question.output);
    bend.brightest = std::max({bend.brightest, light.r, light.g, light.b});
    return light;
  };
  const Rgb middle = light_at({0, 0});
  for (const Vec2& way : {Vec2(1, 0), Vec2(0, 1), Vec2(1, 1), Vec2(1, -1)}) {
    const Vec2 offset = static_cast<double>(radius_pixels) * way;
    bend.nits = glm::max(bend.nits, glm::abs((light_at(offset) + light_at(-offset)) / 2.0 - middle));
  }
  return bend;
}

}  // namespace lux::exchange
