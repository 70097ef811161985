// Frames from a Vulkan device.
#pragma once

#include "luxprobe/frame/source.h"
#include "luxprobe/vulkan/gpu.h"

namespace lux {

class GpuSource final : public Source {
 public:
  GpuSource(const DeviceOptions& options, const std::optional<UserShader>& shader)
      : gpu_(options, shader), is_core_(!shader) {}

  DeviceInfo device() const override { return gpu_.info(); }
  std::vector<VisiblePoint> rasterise(const std::string& frame_name, const Scene& scene) override;
  void shade(Frame& frame) override;
  Gpu* core() override { return is_core_ ? &gpu_ : nullptr; }
  Gpu& gpu() { return gpu_; }

 private:
  Gpu gpu_;
  bool is_core_;
};

}  // namespace lux
