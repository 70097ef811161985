#include "luxprobe/sources/gpu_source.h"

#include <algorithm>
#include <tuple>

#include "luxprobe/lights/layers.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/vulkan/rays.h"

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

template <typename Parameters>
std::vector<gpu::LuxLighting> shade_with(Gpu& gpu, std::span<const Light> lights, std::span<const Surface> surfaces,
                                         Caller caller, const Parameters& parameters,
                                         Precision precision = Precision::full) {
  return gpu
      .shade({.surfaces = pack_each(surfaces),
              .lights = lights,
              .caller = caller,
              .parameters = as_bytes(std::span(&parameters, 1)),
              .precision = precision})
      .lighting;
}

bool is_plain(const Material& material) {
  return material.shading == Shading::metallic_roughness && material.anisotropy == 0 && material.clearcoat == 0 &&
         material.sheen_color == Rgb(0) && material.diffuse_transmission == 0 && !material.multiple_scattering;
}

// A light function gives reflected light, in nits times `scale`. What a material emits is added here.
Values whole_materials(Gpu& gpu, const Question& question, Precision precision, double scale) {
  Values values(question.size(), Rgb(0));
  for (int object = 0; object < std::ssize(question.scene.value().objects); ++object) {
    Pixels pixels = question.covered();
    std::erase_if(pixels, [&](std::size_t pixel) { return question.objects[pixel] != object; });
    if (pixels.empty()) continue;
    const Material& material = material_at(question, pixels.front());
    const gpu::LuxMaterial packed = pack(material);
    const auto lit = shade_with(gpu, question.lights, surfaces_at(question, pixels),
                                is_plain(material) ? Caller::plain_material : Caller::material, packed, precision);
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      values[pixels[i]] = (lit[i].diffuse + lit[i].specular) / static_cast<float>(scale) +
                          emitted(pack(question.surfaces[pixels[i]]), packed);
    }
  }
  return values;
}

Values along_rays(Gpu& gpu, const Question& question, Caller caller, const gpu::LuxRays& rays) {
  const Scene& scene = question.scene.value();
  std::vector<Surface> ends;
  for (const VisiblePoint& end : ray_ends(scene.camera)) ends.push_back(surface_at(scene, end));
  const auto lit = shade_with(gpu, question.lights, ends, caller, rays);
  Values values(question.size(), Rgb(0));
  for (const std::size_t pixel : question.covered()) {
    values[pixel] = output_of({lit[pixel].diffuse, lit[pixel].specular}, question.output);
  }
  return values;
}

}  // namespace

void GpuSource::expect_lights(std::span<const LightType> types, std::span<const Model> models) {
  if (is_core_) gpu_.compile_ahead(types, models);
}

std::vector<VisiblePoint> GpuSource::rasterise(const std::string& /*frame_name*/, const Scene& scene) {
  if (!last_scene_ || !shows_the_same_points(scene, *last_scene_)) {
    last_points_ = gpu_.rasterise(scene);
    last_scene_ = scene;
  }
  return last_points_;
}

Observation GpuSource::observe(const Question& question) {
  Observation observation{values_for(question, Precision::full)};
  if (has_mediump_) observation.at_half_precision = values_for(question, Precision::half);
  return observation;
}

Values GpuSource::values_for(const Question& question, Precision precision) {
  if (question.route == Route::whole_material) return whole_materials(gpu_, question, precision, scale_);
  if (question.route == Route::fog) {
    return along_rays(gpu_, question, Caller::fog,
                      {.fog = pack(question.fog), .eye = question.scene.value().camera.position});
  }
  if (question.route == Route::distance_field) {
    return along_rays(
        gpu_, question, Caller::distance_field,
        {.eye = question.scene.value().camera.position, .ball_radius = static_cast<float>(question.ball_radius)});
  }
  const Pixels pixels = question.covered();
  const std::vector<Lighting> lighting = shade(question, precision);
  Values values(question.size(), Rgb(0));
  for (std::size_t i = 0; i < pixels.size(); ++i) values[pixels[i]] = output_of(lighting[i], question.output);
  return values;
}

std::vector<Lighting> GpuSource::shade(const Question& question, Precision precision) {
  const Pixels pixels = question.covered();
  const Stage stage = question.route == Route::compute_stage ? Stage::compute : Stage::fragment;
  std::vector<Lighting> lighting = question.scene
                                       ? gpu_.shade(question.lights, surfaces_at(question, pixels), stage, precision)
                                       : gpu_.shade(cases_at(question, pixels), stage, precision);
  for (Lighting& each : lighting) each = {each.diffuse / scale_, each.specular / scale_};
  return lighting;
}

}  // namespace lux
