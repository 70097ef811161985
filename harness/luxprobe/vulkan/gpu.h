// The way into this folder for code that should not include Vulkan.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "luxprobe/model/surface.h"
#include "luxprobe/results/results.h"
#include "luxprobe/scene/hit.h"
#include "luxprobe/vulkan/device_options.h"
#include "luxprobe/vulkan/shading.h"

namespace lux {

// A process has one at a time. Any call may throw DeviceLost.
class Gpu {
 public:
  // Shades with `shader`, or with the core if there is none.
  explicit Gpu(const DeviceOptions& options, const std::optional<UserShader>& shader = {});
  ~Gpu();

  const DeviceInfo& info() const;

  // What each pixel of the scene's camera sees, top row first.
  std::vector<VisiblePoint> rasterise(const Scene& scene);
  // The same for an image of any size, a tile at a time. `visit` may shade.
  void rasterise(const Scene& scene, const std::function<void(const HitTile&)>& visit);
  // For each tile, every surface that shows: the see-through ones a layer at a time, nearest first, and then the
  // opaque.
  void peel(const Scene& scene, const std::function<void(const DepthLayer&)>& visit);

  // Compiles on every core the pipelines that shading GGX surfaces under such lights would compile one by one.
  void compile_ahead(std::span<const LightType> types, std::span<const Model> models);

  Shaded shade(const ShadeJob& job);
  // The same for the layers of materials. A user's shader need not know the Fresnel-weighted diffuse lobe: it gives
  // Lambert's, and the core says what share of that is kept.
  Shaded shade_layers(ShadeJob job);

  // These two pack the host's structs and run one job.
  std::vector<Lighting> shade(std::span<const Case> cases, Stage stage = Stage::fragment,
                              Precision precision = Precision::full);
  std::vector<Lighting> shade(std::span<const Light> lights, std::span<const Surface> surfaces,
                              Stage stage = Stage::fragment, Precision precision = Precision::full);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace lux
