#include "luxprobe/probe/core_frames.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/parallel.h"
#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/layers.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/reference/fog.h"
#include "luxprobe/reference/material.h"
#include "luxprobe/vulkan/gpu.h"
#include "luxprobe/vulkan/rays.h"

namespace lux {
namespace {

// An error is judged against no less than this share of the frame's peak: at a terminator or a cone's edge, a float's
// rounding is a large share of what is left.
constexpr double least_share_of_peak = 0.01;

template <typename Parameters>
std::vector<gpu::LuxLighting> shade(Gpu& gpu, std::span<const Light> lights, std::span<const Surface> surfaces,
                                    Caller caller, const Parameters& parameters) {
  return gpu
      .shade({.surfaces = pack_each(surfaces),
              .lights = pack_each(lights),
              .caller = caller,
              .parameters = as_bytes(std::span(&parameters, 1))})
      .lighting;
}

void scale_by_reference(Frame& frame) {
  const Rgb least(least_share_of_peak * peak(frame.reference));
  for (const std::size_t pixel : frame.judged()) frame.scale[pixel] = glm::max(frame.reference[pixel], least);
}

bool is_plain(const Material& material) {
  return material.shading == Shading::metallic_roughness && material.anisotropy == 0 &&
         layer_count(pack(material)) == 1;
}

const Material& material_at(const Frame& frame, std::size_t pixel) {
  return frame.scene.value().objects[static_cast<std::size_t>(frame.objects[pixel])].material;
}

void shade_object(Gpu& gpu, Frame& frame, int object) {
  std::vector<std::size_t> pixels = frame.covered();
  std::erase_if(pixels, [&](std::size_t pixel) { return frame.objects[pixel] != object; });
  if (pixels.empty()) return;
  const Material& material = material_at(frame, pixels.front());
  const gpu::LuxMaterial packed = pack(material);
  const auto lit = shade(gpu, frame.lights, surfaces_at(frame, pixels),
                         is_plain(material) ? Caller::plain_material : Caller::material, packed);
  for (std::size_t i = 0; i < pixels.size(); ++i) {
    frame.rendered[pixels[i]] = lit[i].diffuse + lit[i].specular + emitted(pack(frame.surfaces[pixels[i]]), packed);
  }
}

void fill_material_reference(Frame& frame) {
  const std::vector<std::size_t> pixels = frame.judged();
  parallel_for(pixels.size(), [&](std::size_t i) {
    const std::size_t pixel = pixels[i];
    const Surface& surface = frame.surfaces[pixel];
    const Material& material = material_at(frame, pixel);
    const reference::Estimate truth = reference::evaluate(frame.lights, surface, material, {.relative_error = 1e-4});
    frame.reference[pixel] = truth.value.diffuse + truth.value.specular + reference::emitted(surface, material);
    frame.reference_error[pixel] = truth.error.diffuse + truth.error.specular;
  });
  scale_by_reference(frame);
}

void fill_fog_reference(Frame& frame, const Fog& fog) {
  const std::vector<std::size_t> pixels = frame.judged();
  parallel_for(pixels.size(), [&](std::size_t i) {
    const reference::Glow glow = reference::fog_glow(frame.lights.front(), fog, frame.scene.value().camera.position,
                                                     frame.surfaces[pixels[i]].position);
    frame.reference[pixels[i]] = glow.value;
    frame.reference_error[pixels[i]] = glow.error;
  });
  scale_by_reference(frame);
}

// Each pixel's ray, top row first.
std::vector<Ray> rays_of(const Camera& camera) {
  std::vector<Ray> rays;
  for (int y = 0; y < camera.height; ++y) {
    for (int x = 0; x < camera.width; ++x) rays.push_back(camera_ray(camera, {x + 0.5, y + 0.5}));
  }
  return rays;
}

// A frame whose every surface is the far end of its pixel's ray.
Frame frame_of_ray_ends(std::string_view name, const Scene& scene, Output output) {
  std::vector<VisiblePoint> ends;
  for (const Ray& ray : rays_of(scene.camera)) {
    ends.push_back({.position = ray.origin + scene.camera.far_metres * ray.direction, .object = 0});
  }
  return frame_of(std::string(name), scene, ends, output);
}

VisiblePoint hit_on_ball(const Ray& ray, double radius) {
  const double to_closest = -glm::dot(ray.origin, ray.direction);
  const double miss = glm::length(ray.origin + to_closest * ray.direction);
  if (miss > 0.98 * radius) return {};
  const Vec3 position = ray.origin + (to_closest - std::sqrt(radius * radius - miss * miss)) * ray.direction;
  return {.position = position, .normal = position / radius, .object = 0};
}

}  // namespace

const Frame& render_materials(Probe& probe, std::string_view name, const Scene& scene) {
  Gpu& gpu = probe.core("whole materials");
  Frame frame = frame_of(std::string(name), scene, gpu.rasterise(scene), Output::specular);
  for (int object = 0; object < std::ssize(scene.objects); ++object) shade_object(gpu, frame, object);

  // Sheen needs an integral at each pixel, whatever the light.
  const bool has_sheen =
      std::ranges::any_of(scene.objects, [](const Object& each) { return each.material.sheen_color != Rgb(0); });
  frame.reference_stride = std::max(affordable_stride(frame), has_sheen ? 3 : 1);
  frame.fill_reference = fill_material_reference;
  return probe.add(std::move(frame));
}

const Frame& render_fog(Probe& probe, std::string_view name, const Light& light, const Fog& fog, const Camera& camera) {
  Gpu& gpu = probe.core("fog");
  Frame frame = frame_of_ray_ends(name, {{Object{}}, {light}, camera}, Output::specular);
  const gpu::LuxRays rays{.fog = pack(fog), .eye = camera.position};
  const auto lit = shade(gpu, frame.lights, frame.surfaces, Caller::fog, rays);
  std::ranges::transform(lit, frame.rendered.begin(), &gpu::LuxLighting::specular);

  frame.reference_stride = is_emitter(light.type) ? 8 : 3;  // Each ray takes dozens of an emitter's integrals.
  frame.fill_reference = [fog](Frame& unfilled) { fill_fog_reference(unfilled, fog); };
  return probe.add(std::move(frame));
}

const Frame& render_marched_ball(Probe& probe, std::string_view name, const Scene& scene, double radius,
                                 Output output) {
  Gpu& gpu = probe.core("a distance field");
  std::vector<VisiblePoint> hits;
  for (const Ray& ray : rays_of(scene.camera)) hits.push_back(hit_on_ball(ray, radius));
  Frame frame = frame_of(std::string(name), scene, hits, output);
  frame.reference_stride = affordable_stride(frame);
  frame.fill_reference = [](Frame& unfilled) { compute_reference(unfilled, unfilled.reference_stride); };

  const gpu::LuxRays rays{.eye = scene.camera.position, .ball_radius = static_cast<float>(radius)};
  const auto lit =
      shade(gpu, scene.lights, frame_of_ray_ends(name, scene, output).surfaces, Caller::distance_field, rays);
  for (const std::size_t pixel : frame.covered()) {
    frame.rendered[pixel] = output_of({lit[pixel].diffuse, lit[pixel].specular}, output);
  }
  return probe.add(std::move(frame));
}

const Frame& shade_by_compute(Probe& probe, std::string_view name, const Frame& frame) {
  const std::vector<std::size_t> pixels = frame.covered();
  const auto lit = probe.core("the compute stage").shade(frame.lights, surfaces_at(frame, pixels), Stage::compute);
  Frame again = frame;
  again.name = name;
  for (std::size_t i = 0; i < pixels.size(); ++i) again.rendered[pixels[i]] = output_of(lit[i], frame.output);
  return probe.add(std::move(again));
}

}  // namespace lux
