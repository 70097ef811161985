// Frames from a Vulkan device.
#pragma once

#include <algorithm>

#include "luxprobe/judge/source.h"
#include "luxprobe/vulkan/gpu.h"

namespace lux {

class GpuSource final : public Source {
 public:
  // Without `shader`, the core. The shader's values are nits times `scale`.
  GpuSource(const DeviceOptions& options, const std::optional<UserShader>& shader, double scale = 1)
      : gpu_(options, shader),
        is_core_(!shader),
        shades_materials_(shader && shader->shades_materials),
        shades_environments_(shader && std::ranges::count(shader->extensions, Extension::environment) > 0),
        has_mediump_(shader && !shader->half_spirv.empty()),
        scale_(scale) {}

  DeviceInfo device() const override { return gpu_.info(); }
  bool can(Ability ability) const override {
    return is_core_ || ability == Ability::type_b_profiles ||
           (ability == Ability::whole_materials && shades_materials_) ||
           (ability == Ability::undeclared_environments && shades_environments_);
  }
  void expect_lights(std::span<const LightType> types, std::span<const Model> models) override;
  std::vector<VisiblePoint> rasterise(const std::string& frame_name, const Scene& scene) override;
  Observation observe(const Question& question) override;

  // Both lobes at once, in nits, for each covered pixel of a question whose route calls the light function.
  std::vector<Lighting> shade(const Question& question, Precision precision = Precision::full);

  // Whether a user's shader defines lux_material_color.
  bool has_own_materials() const { return shades_materials_; }

  Gpu& gpu() { return gpu_; }

 private:
  Values values_for(const Question& question, Precision precision);

  Gpu gpu_;
  bool is_core_;
  bool shades_materials_;
  bool shades_environments_;
  bool has_mediump_;
  double scale_;
  std::optional<Scene> last_scene_;  // Probes mostly change the light and keep the view.
  std::vector<VisiblePoint> last_points_;
};

}  // namespace lux
