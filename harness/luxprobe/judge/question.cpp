#include "luxprobe/judge/question.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "luxprobe/base/error.h"

namespace lux {
namespace {

Question empty_question(std::string name, Output output, int width, int height) {
  const std::size_t size = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  return {.name = std::move(name),
          .output = output,
          .width = width,
          .height = height,
          .objects = std::vector(size, no_object),
          .surfaces = std::vector<Surface>(size)};
}

}  // namespace

std::span<const Light> Question::lights_at(std::size_t pixel) const {
  return scene ? std::span(lights) : std::span(lights).subspan(pixel, 1);
}

Pixels Question::covered() const { return grid_of(*this, 1); }

std::size_t Question::pixel_beside(std::size_t pixel, int columns, int rows) const {
  const int x = std::clamp(static_cast<int>(pixel) % width + columns, 0, width - 1);
  const int y = std::clamp(static_cast<int>(pixel) / width + rows, 0, height - 1);
  return index_of(x, y);
}

std::size_t Question::pixel_at(const Vec3& point) const {
  const Vec2 place = project(scene.value().camera, point);
  if (!(place.x >= 0 && place.x < width && place.y >= 0 && place.y < height)) {
    fail("the point ({}, {}, {}) is outside the frame {}", point.x, point.y, point.z, name);
  }
  return index_of(static_cast<int>(place.x), static_cast<int>(place.y));
}

Question question_of(std::string name, const Scene& scene, std::span<const VisiblePoint> points, Output output) {
  Question question = empty_question(std::move(name), output, scene.camera.width, scene.camera.height);
  question.scene = scene;
  question.lights = scene.lights;
  for (std::size_t pixel = 0; pixel < question.size(); ++pixel) {
    question.objects[pixel] = points[pixel].object;
    if (points[pixel].object != no_object) question.surfaces[pixel] = surface_at(scene, points[pixel]);
  }
  return question;
}

Question question_of(std::string name, std::span<const Case> cases, Output output, int row_length) {
  const auto count = static_cast<int>(cases.size());
  const int width = std::max(std::min(row_length, count), 1);
  Question question = empty_question(std::move(name), output, width, (count + width - 1) / width);
  for (std::size_t pixel = 0; pixel < cases.size(); ++pixel) {
    question.lights.push_back(cases[pixel].light);
    question.objects[pixel] = 0;
    question.surfaces[pixel] = cases[pixel].surface;
  }
  return question;
}

std::vector<Ray> rays_of(const Camera& camera) {
  std::vector<Ray> rays;
  for (int y = 0; y < camera.height; ++y) {
    for (int x = 0; x < camera.width; ++x) rays.push_back(camera_ray(camera, {x + 0.5, y + 0.5}));
  }
  return rays;
}

std::vector<VisiblePoint> ray_ends(const Camera& camera) {
  std::vector<VisiblePoint> ends;
  for (const Ray& ray : rays_of(camera)) {
    ends.push_back({.position = ray.origin + camera.far_metres * ray.direction, .object = 0});
  }
  return ends;
}

Pixels grid_of(const Question& question, int stride) {
  Pixels pixels;
  for (int y = stride / 2; y < question.height; y += stride) {
    for (int x = stride / 2; x < question.width; x += stride) {
      if (question.objects[question.index_of(x, y)] != no_object) pixels.push_back(question.index_of(x, y));
    }
  }
  return pixels;
}

Pixels in_spread_order(const Pixels& pixels, std::size_t count) {
  // Steps of the golden section leave the most even gaps, wherever they stop.
  auto step = static_cast<std::size_t>(static_cast<double>(pixels.size()) / std::numbers::phi);
  while (std::gcd(step, pixels.size()) > 1) ++step;
  Pixels order;
  for (std::size_t i = 1; i <= count; ++i) order.push_back(pixels[i * step % pixels.size()]);
  return order;
}

Pixels sample_of(const Question& question, std::size_t most) {
  Pixels covered = question.covered();
  if (covered.size() <= most) return covered;
  Pixels sample = in_spread_order(covered, most);
  std::ranges::sort(sample);
  return sample;
}

std::vector<Surface> surfaces_at(const Question& question, std::span<const std::size_t> pixels) {
  std::vector<Surface> surfaces;
  surfaces.reserve(pixels.size());
  for (const std::size_t pixel : pixels) surfaces.push_back(question.surfaces[pixel]);
  return surfaces;
}

std::vector<Case> cases_at(const Question& question, std::span<const std::size_t> pixels) {
  std::vector<Case> cases;
  cases.reserve(pixels.size());
  for (const std::size_t pixel : pixels) cases.push_back({question.lights_at(pixel).front(), question.surfaces[pixel]});
  return cases;
}

std::vector<Case> cases_of(const Question& point_cases) {
  Pixels all(point_cases.lights.size());
  std::iota(all.begin(), all.end(), 0);
  return cases_at(point_cases, all);
}

const Material& material_at(const Question& question, std::size_t pixel) {
  return question.scene.value().objects[static_cast<std::size_t>(question.objects[pixel])].material;
}

const Rgb& output_of(const Lighting& lighting, Output output) {
  return output == Output::diffuse ? lighting.diffuse : lighting.specular;
}

}  // namespace lux
