#include "luxprobe/render/layered_truth.h"

#include "luxprobe/base/parallel.h"
#include "luxprobe/lights/layers.h"
#include "luxprobe/lights/packing.h"

namespace lux {
namespace {

// Under all the lights.
reference::Estimate lit(std::span<const Light> lights, const Surface& surface, const reference::Request& request) {
  reference::Estimate sum;
  for (const Light& light : lights) {
    const reference::Estimate part = reference::evaluate(light, surface, request);
    sum.value = {sum.value.diffuse + part.value.diffuse, sum.value.specular + part.value.specular};
    sum.error = {sum.error.diffuse + part.error.diffuse, sum.error.specular + part.error.specular};
    sum.facing += part.facing;
  }
  return sum;
}

// The share of the diffuse light that Fresnel leaves, which Gpu::shade_layers takes from the core.
Rgb left_by_fresnel(std::span<const Light> lights, Surface surface, double relative_error) {
  const reference::Request diffuse{.specular = false, .relative_error = relative_error};
  const Rgb lambert = lit(lights, surface, diffuse).value.diffuse;
  surface.lobe = Lobe::fresnel_diffuse;
  const Rgb weighted = lit(lights, surface, diffuse).value.diffuse;
  return mix(Rgb(1), weighted / lambert, greaterThan(lambert, Rgb(0)));
}

}  // namespace

std::vector<reference::Estimate> layered_truth(std::span<const Light> lights, std::span<const Surface> surfaces,
                                               std::span<const Material> materials, const reference::Request& request) {
  std::vector<reference::Estimate> sums(surfaces.size());
  parallel_for(surfaces.size(), [&](std::size_t i) {
    const gpu::LuxMaterial material = pack(materials[i]);
    for (int index = 0; index < layer_count(material); ++index) {
      const gpu::LuxLayer layer = layer_of(index, pack(surfaces[i]), material, materials[i].clearcoat_normal);
      const Surface plain{layer.surface.position, layer.surface.normal, layer.surface.view, layer.surface.roughness,
                          layer.surface.f0};
      Rgb diffuse = layer.diffuse;
      const double specular = layer.specular;
      if (layer.surface.lobe == gpu::LUX_FRESNEL_DIFFUSE)
        diffuse *= left_by_fresnel(lights, plain, request.relative_error);
      const reference::Estimate part =
          lit(lights, plain, {diffuse != Rgb(0), specular != 0, request.relative_error, request.laws});
      sums[i].value.diffuse += diffuse * part.value.diffuse;
      sums[i].error.diffuse += diffuse * part.error.diffuse;
      sums[i].value.specular += specular * part.value.specular;
      sums[i].error.specular += specular * part.error.specular;
      if (index == 0) sums[i].facing = part.facing;
    }
  });
  return sums;
}

}  // namespace lux
