// Frames from a Vulkan device.
#pragma once

#include "luxprobe/judge/source.h"
#include "luxprobe/vulkan/gpu.h"

namespace lux {

class GpuSource final : public Source {
 public:
  // Without `shader`, the core. The shader's values are nits times `scale`.
  GpuSource(const DeviceOptions& options, const std::optional<UserShader>& shader, double scale = 1)
      : gpu_(options, shader), is_core_(!shader), scale_(scale) {}

  DeviceInfo device() const override { return gpu_.info(); }
  std::vector<VisiblePoint> rasterise(const std::string& frame_name, const Scene& scene) override;
  void shade(Frame& frame) override;
  Gpu* core() override { return is_core_ ? &gpu_ : nullptr; }
  Gpu& gpu() { return gpu_; }

 private:
  Gpu gpu_;
  bool is_core_;
  double scale_;
  std::optional<Scene> last_scene_;  // Probes mostly change the light and keep the view.
  std::vector<VisiblePoint> last_points_;
};

}  // namespace lux
