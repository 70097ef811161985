#include "luxprobe/judge/frame.h"

#include <algorithm>

#include "luxprobe/base/error.h"

namespace lux {
namespace {

Frame black_frame(std::string name, Output output, int width, int height) {
  const std::size_t size = static_cast<std::size_t>(width) * static_cast<std::size_t>(height);
  const Values black(size, Rgb(0));
  return {.name = std::move(name),
          .output = output,
          .width = width,
          .height = height,
          .objects = std::vector(size, no_object),
          .surfaces = std::vector<Surface>(size),
          .rendered = black,
          .reference = black,
          .reference_error = black,
          .scale = black};
}

}  // namespace

std::span<const Light> Frame::lights_at(std::size_t pixel) const {
  return scene ? std::span(lights) : std::span(lights).subspan(pixel, 1);
}

std::vector<std::size_t> Frame::covered() const {
  std::vector<std::size_t> pixels;
  for (std::size_t pixel = 0; pixel < size(); ++pixel) {
    if (objects[pixel] != no_object) pixels.push_back(pixel);
  }
  return pixels;
}

std::vector<std::size_t> Frame::judged() const {
  if (chosen) return *chosen;
  std::vector<std::size_t> pixels;
  for (int y = reference_stride / 2; y < height; y += reference_stride) {
    for (int x = reference_stride / 2; x < width; x += reference_stride) {
      if (objects[index_of(x, y)] != no_object) pixels.push_back(index_of(x, y));
    }
  }
  return pixels;
}

std::size_t Frame::pixel_beside(std::size_t pixel, int columns, int rows) const {
  const int x = std::clamp(static_cast<int>(pixel) % width + columns, 0, width - 1);
  const int y = std::clamp(static_cast<int>(pixel) / width + rows, 0, height - 1);
  return index_of(x, y);
}

std::size_t Frame::pixel_at(const Vec3& point) const {
  const Vec2 place = project(scene.value().camera, point);
  if (!(place.x >= 0 && place.x < width && place.y >= 0 && place.y < height)) {
    fail("the point ({}, {}, {}) is outside the frame {}", point.x, point.y, point.z, name);
  }
  return index_of(static_cast<int>(place.x), static_cast<int>(place.y));
}

Frame frame_of(std::string name, const Scene& scene, std::span<const VisiblePoint> points, Output output) {
  Frame frame = black_frame(std::move(name), output, scene.camera.width, scene.camera.height);
  frame.scene = scene;
  frame.lights = scene.lights;
  for (std::size_t pixel = 0; pixel < frame.size(); ++pixel) {
    frame.objects[pixel] = points[pixel].object;
    if (points[pixel].object != no_object) frame.surfaces[pixel] = surface_at(scene, points[pixel]);
  }
  return frame;
}

Frame frame_of(std::string name, std::span<const Case> cases, Output output, int row_length) {
  const auto count = static_cast<int>(cases.size());
  const int width = std::max(std::min(row_length, count), 1);
  Frame frame = black_frame(std::move(name), output, width, (count + width - 1) / width);
  for (std::size_t pixel = 0; pixel < cases.size(); ++pixel) {
    frame.lights.push_back(cases[pixel].light);
    frame.objects[pixel] = 0;
    frame.surfaces[pixel] = cases[pixel].surface;
  }
  return frame;
}

std::vector<Surface> surfaces_at(const Frame& frame, std::span<const std::size_t> pixels) {
  std::vector<Surface> surfaces;
  surfaces.reserve(pixels.size());
  for (const std::size_t pixel : pixels) surfaces.push_back(frame.surfaces[pixel]);
  return surfaces;
}

std::vector<Case> cases_at(const Frame& frame, std::span<const std::size_t> pixels) {
  std::vector<Case> cases;
  cases.reserve(pixels.size());
  for (const std::size_t pixel : pixels) cases.push_back({frame.lights_at(pixel).front(), frame.surfaces[pixel]});
  return cases;
}

const Rgb& output_of(const Lighting& lighting, Output output) {
  return output == Output::diffuse ? lighting.diffuse : lighting.specular;
}

}  // namespace lux
