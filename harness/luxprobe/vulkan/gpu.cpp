#include "luxprobe/vulkan/gpu.h"

#include "luxprobe/lights/packing.h"
#include "luxprobe/vulkan/geometry_pass.h"
#include "luxprobe/vulkan/shade_pass.h"

namespace lux {
namespace {

std::vector<Lighting> unpack(const Shaded& shaded) {
  std::vector<Lighting> lighting;
  lighting.reserve(shaded.lighting.size());
  for (const gpu::LuxLighting& each : shaded.lighting) lighting.push_back({each.diffuse, each.specular});
  return lighting;
}

}  // namespace

struct Gpu::Parts {
  Parts(const DeviceOptions& options, const std::optional<UserShader>& shader)
      : device(options, shader ? &shader->needs : nullptr), program(device, shader) {}

  vk::Device device;
  vk::ShadeProgram program;
  std::optional<vk::GeometryPass> geometry;  // Point cases never need it.
};

Gpu::Gpu(const DeviceOptions& options, const std::optional<UserShader>& shader)
    : parts_(std::make_unique<Parts>(options, shader)) {}

Gpu::~Gpu() = default;

const DeviceInfo& Gpu::info() const { return parts_->device.info(); }

std::vector<VisiblePoint> Gpu::rasterise(const Scene& scene) {
  const int width = scene.camera.width;
  std::vector<VisiblePoint> points(pixel_index(0, scene.camera.height, width));
  rasterise(scene, [&](const HitTile& tile) {
    for (int y = 0; y < tile.height; ++y) {
      VisiblePoint* row = &points[pixel_index(tile.left, tile.top + y, width)];
      for (int x = 0; x < tile.width; ++x) {
        if (tile.at(x, y).object != no_object) row[x] = resolve(scene, tile.at(x, y), tile.pixel(x, y)).point;
      }
    }
  });
  return points;
}

void Gpu::rasterise(const Scene& scene, const std::function<void(const HitTile&)>& visit) {
  if (!parts_->geometry) parts_->geometry.emplace(parts_->device);
  parts_->geometry->rasterise(scene, visit);
}

void Gpu::compile_ahead(std::span<const LightType> types, std::span<const Model> models) {
  std::vector<vk::PassKind> kinds;
  for (const Model model : models) {
    for (const LightType type : types) kinds.push_back({static_cast<int>(type), static_cast<int>(model), gpu::LUX_GGX});
  }
  parts_->program.compile_ahead(kinds);
}

Shaded Gpu::shade(const ShadeJob& job) { return vk::shade(parts_->device, parts_->program, job); }

std::vector<Lighting> Gpu::shade(std::span<const Case> cases, Stage stage, Precision precision) {
  const auto surfaces = pack_each(cases, &Case::surface);
  const auto lights = pack_each(cases, &Case::light);
  return unpack(
      shade({.surfaces = surfaces, .lights = lights, .paired = true, .stage = stage, .precision = precision}));
}

std::vector<Lighting> Gpu::shade(std::span<const Light> lights, std::span<const Surface> surfaces, Stage stage,
                                 Precision precision) {
  const auto packed_surfaces = pack_each(surfaces);
  const auto packed_lights = pack_each(lights);
  return unpack(shade({.surfaces = packed_surfaces, .lights = packed_lights, .stage = stage, .precision = precision}));
}

}  // namespace lux
