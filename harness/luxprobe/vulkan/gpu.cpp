#include "luxprobe/vulkan/gpu.h"

#include <algorithm>
#include <set>

#include "luxprobe/base/error.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/vulkan/extensions.h"
#include "luxprobe/vulkan/geometry_pass.h"
#include "luxprobe/vulkan/light_groups.h"

namespace lux {
namespace {

std::vector<Lighting> unpack(const Shaded& shaded) {
  std::vector<Lighting> lighting;
  lighting.reserve(shaded.lighting.size());
  for (const gpu::LuxLighting& each : shaded.lighting) lighting.push_back({each.diffuse, each.specular});
  return lighting;
}

Shaded unlit(std::size_t surfaces) {
  return {.lighting = std::vector(surfaces, gpu::LuxLighting{glm::vec3(0), glm::vec3(0)})};
}

}  // namespace

struct Gpu::Parts {
  Parts(const DeviceOptions& options, const std::optional<UserShader>& shader)
      : device(options, shader ? &shader->needs : nullptr) {
    if (!shader) return;
    user_program.emplace(device, *shader);
    user_extensions = shader->extensions;
    reads_sky_inputs = shader->reads_sky_inputs;
  }

  vk::ShadeProgram& program_for(Extension extension, bool by_core = false) {
    if (by_core || !user_program) return core_programs.try_emplace(extension, device, extension).first->second;
    if (extension != Extension::none && std::ranges::count(user_extensions, extension) == 0) {
      fail("this shader has no entry point for {}", subject_of(extension));
    }
    return *user_program;
  }

  // A render shades block after block with the same lights, whose images and triangles take long to upload.
  const std::vector<vk::LightGroup>& groups_of(std::span<const Light> lights) {
    if (!std::ranges::equal(lights, grouped_lights)) {
      grouped_lights.clear();
      groups.clear();
      groups = vk::group_lights(device, lights, reads_sky_inputs);
      grouped_lights.assign(lights.begin(), lights.end());
    }
    return groups;
  }

  Shaded shade(const ShadeJob& job, bool by_core) {
    if (job.paired && job.lights.size() != job.surfaces.size()) throw std::logic_error("unpaired lights and surfaces");
    Shaded shaded = unlit(job.surfaces.size());
    if (job.surfaces.empty() || job.lights.empty()) return shaded;
    for (const vk::LightGroup& group : groups_of(job.lights)) {
      if (group.extension == Extension::shadows && !job.dielectrics.empty()) {
        add_sharing_shadows(job, group, shaded);
      } else {
        add(job, group, program_for(group.extension, by_core), shaded);
      }
    }
    return shaded;
  }

  void add(const ShadeJob& job, const vk::LightGroup& group, vk::ShadeProgram& program, Shaded& shaded) const {
    if (job.surfaces.empty()) return;
    program.bind(group.resources);
    vk::shade(device, program, job, group.packed, shaded);
  }

  void add_sharing_shadows(const ShadeJob& job, const vk::LightGroup& group, Shaded& shaded) {
    // Each surface's two lobes go where `places` says.
    const auto add_at = [&](std::span<const Dielectric> places, Extension extension) {
      std::vector<gpu::LuxSurface> surfaces;
      surfaces.reserve(places.size());
      for (const Dielectric& each : places) surfaces.push_back(job.surfaces[each.highlight]);
      ShadeJob part = job;
      part.surfaces = surfaces;
      Shaded lit = unlit(surfaces.size());
      add(part, group, program_for(extension), lit);
      for (std::size_t i = 0; i < places.size(); ++i) {
        shaded.lighting[places[i].highlight].specular += lit.lighting[i].specular;
        shaded.lighting[places[i].diffuse].diffuse += lit.lighting[i].diffuse;
      }
      shaded.device_seconds += lit.device_seconds;
    };
    std::vector<bool> shares(job.surfaces.size());
    for (const Dielectric& each : job.dielectrics) shares[each.highlight] = shares[each.diffuse] = true;
    std::vector<Dielectric> alone;
    for (std::size_t i = 0; i < shares.size(); ++i) {
      if (!shares[i]) alone.push_back({i, i});
    }
    add_at(alone, Extension::shadows);
    add_at(job.dielectrics, Extension::shadowed_dielectrics);
  }

  vk::Device device;
  std::optional<vk::ShadeProgram> user_program;
  std::vector<Extension> user_extensions;
  bool reads_sky_inputs = false;
  std::map<Extension, vk::ShadeProgram> core_programs;
  std::vector<Light> grouped_lights;
  std::vector<vk::LightGroup> groups;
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

void Gpu::peel(const Scene& scene, const std::function<void(const DepthLayer&)>& visit) {
  if (!parts_->geometry) parts_->geometry.emplace(parts_->device);
  parts_->geometry->peel(scene, visit);
}

void Gpu::compile_ahead(std::span<const LightType> types, std::span<const Model> models) {
  std::set<vk::PassKind> kinds;
  for (const Model model : models) {
    for (const LightType type : types) kinds.insert({static_cast<int>(type), static_cast<int>(model), gpu::LUX_GGX});
  }
  parts_->program_for(Extension::none).compile_ahead(std::vector(kinds.begin(), kinds.end()));
}

Shaded Gpu::shade(const ShadeJob& job) { return parts_->shade(job, /*by_core=*/false); }

Shaded Gpu::shade_layers(ShadeJob job) {
  if (!parts_->user_program) return shade(job);
  job.dielectrics = {};
  std::vector<gpu::LuxSurface> lambertian(job.surfaces.begin(), job.surfaces.end());
  std::vector<std::size_t> weighted;
  std::vector<gpu::LuxSurface> pairs;  // Each of those as it is, and as Lambert's.
  for (std::size_t i = 0; i < lambertian.size(); ++i) {
    if (lambertian[i].lobe != gpu::LUX_FRESNEL_DIFFUSE) continue;
    weighted.push_back(i);
    pairs.push_back(lambertian[i]);
    lambertian[i].lobe = gpu::LUX_GGX;
    pairs.push_back(lambertian[i]);
  }
  job.surfaces = lambertian;
  Shaded shaded = shade(job);
  job.surfaces = pairs;
  const std::vector<gpu::LuxLighting> core = parts_->shade(job, /*by_core=*/true).lighting;
  for (std::size_t i = 0; i < weighted.size(); ++i) {
    for (int channel = 0; channel < 3; ++channel) {
      const float lambert = core[2 * i + 1].diffuse[channel];
      if (lambert > 0) shaded.lighting[weighted[i]].diffuse[channel] *= core[2 * i].diffuse[channel] / lambert;
    }
  }
  return shaded;
}

std::vector<Lighting> Gpu::shade(std::span<const Case> cases, Stage stage, Precision precision) {
  const auto surfaces = pack_each(cases, &Case::surface);
  std::vector<Light> lights;
  lights.reserve(cases.size());
  for (const Case& each : cases) lights.push_back(each.light);
  return unpack(
      shade({.surfaces = surfaces, .lights = lights, .paired = true, .stage = stage, .precision = precision}));
}

std::vector<Lighting> Gpu::shade(std::span<const Light> lights, std::span<const Surface> surfaces, Stage stage,
                                 Precision precision) {
  const auto packed_surfaces = pack_each(surfaces);
  return unpack(shade({.surfaces = packed_surfaces, .lights = lights, .stage = stage, .precision = precision}));
}

}  // namespace lux
