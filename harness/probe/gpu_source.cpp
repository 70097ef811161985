#include "luxprobe/probe/gpu_source.h"

namespace lux {

std::vector<VisiblePoint> GpuSource::rasterise(const std::string& /*frame_name*/, const Scene& scene) {
  return gpu_.rasterise(scene);
}

void GpuSource::shade(Frame& frame) {
  const std::vector<std::size_t> pixels = frame.covered();
  const std::vector<Lighting> lighting =
      frame.scene ? gpu_.shade(frame.lights, surfaces_at(frame, pixels)) : gpu_.shade(cases_at(frame, pixels));
  for (std::size_t i = 0; i < pixels.size(); ++i)
    frame.rendered[pixels[i]] = output_of(lighting[i], frame.output) / scale_;
}

}  // namespace lux
