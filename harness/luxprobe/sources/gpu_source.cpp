#include "luxprobe/sources/gpu_source.h"

#include <algorithm>

namespace lux {
namespace {

bool shows_the_same_points(const Scene& a, const Scene& b) {
  const auto view = [](const Camera& camera) {
    return std::tuple(view_matrix(camera), projection_matrix(camera), camera.width, camera.height);
  };
  const auto shape = [](const Object& object) {
    return std::tie(object.mesh, object.transform, object.maps, object.back);
  };
  return view(a.camera) == view(b.camera) && std::ranges::equal(a.objects, b.objects, {}, shape, shape);
}

}  // namespace

std::vector<VisiblePoint> GpuSource::rasterise(const std::string& /*frame_name*/, const Scene& scene) {
  if (!last_scene_ || !shows_the_same_points(scene, *last_scene_)) {
    last_points_ = gpu_.rasterise(scene);
    last_scene_ = scene;
  }
  return last_points_;
}

void GpuSource::shade(Frame& frame) {
  const std::vector<std::size_t> pixels = frame.covered();
  const std::vector<Lighting> lighting =
      frame.scene ? gpu_.shade(frame.lights, surfaces_at(frame, pixels)) : gpu_.shade(cases_at(frame, pixels));
  for (std::size_t i = 0; i < pixels.size(); ++i)
    frame.rendered[pixels[i]] = output_of(lighting[i], frame.output) / scale_;
}

}  // namespace lux
