#include "luxprobe/sources/material_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace lux::exchange {
namespace {

using Json = nlohmann::ordered_json;

Json channels(const Rgb& color) { return {color.r, color.g, color.b}; }

Material as_drawn(const Shot& shot, const Material& material) {
  if (shot.route == Route::whole_material) return material;
  if (shot.output == Output::diffuse) return {.specular = 0, .roughness = material.roughness};
  return {.base_color = surface_at(shot.scene.camera, {}, material).f0, .metallic = 1, .roughness = material.roughness};
}

}  // namespace

bool can_export_material(const Object& object) {
  const Material& material = object.material;
  return !object.maps && !material.f0 && !material.clearcoat_normal && material.diffuse == 1;
}

Json plain_material(const Shot& shot, const Material& material) {
  const Material drawn = as_drawn(shot, material);
  Json json = {{"base_color", channels(drawn.base_color)},
               {"metallic", drawn.metallic},
               {"roughness", drawn.roughness},
               {"specular", drawn.specular}};
  if (shot.route != Route::whole_material) return json;
  json.update({{"ior", drawn.ior},
               {"emissive", channels(drawn.emissive)},
               {"multiple_scattering", drawn.multiple_scattering},
               {"clearcoat", drawn.clearcoat},
               {"clearcoat_roughness", drawn.clearcoat_roughness},
               {"sheen_color", channels(drawn.sheen_color)},
               {"sheen_roughness", drawn.sheen_roughness},
               {"anisotropy", drawn.anisotropy},
               {"diffuse_transmission", drawn.diffuse_transmission},
               {"diffuse_transmission_color", channels(drawn.diffuse_transmission_color)}});
  return json;
}

Json gltf_material(const Shot& shot, const Material& material) {
  const Material drawn = as_drawn(shot, material);
  const Rgb& color = drawn.base_color;
  Json json = {{"pbrMetallicRoughness",
                {{"baseColorFactor", {color.r, color.g, color.b, 1}},
                 {"metallicFactor", drawn.metallic},
                 {"roughnessFactor", drawn.roughness}}}};
  const auto extend = [&](bool needed, const std::string& name, Json values) {
    if (needed) json["extensions"]["KHR_materials_" + name] = std::move(values);
  };
  const double strength = std::max({drawn.emissive.r, drawn.emissive.g, drawn.emissive.b, 1.0});
  if (drawn.emissive != Rgb(0)) json["emissiveFactor"] = channels(drawn.emissive / strength);
  extend(strength > 1, "emissive_strength", {{"emissiveStrength", strength}});
  extend(drawn.specular != 1, "specular", {{"specularFactor", drawn.specular}});
  extend(drawn.ior != Material().ior, "ior", {{"ior", drawn.ior}});
  extend(drawn.clearcoat > 0, "clearcoat",
         {{"clearcoatFactor", drawn.clearcoat}, {"clearcoatRoughnessFactor", drawn.clearcoat_roughness}});
  extend(drawn.sheen_color != Rgb(0), "sheen",
         {{"sheenColorFactor", channels(drawn.sheen_color)}, {"sheenRoughnessFactor", drawn.sheen_roughness}});
  extend(drawn.anisotropy > 0, "anisotropy", {{"anisotropyStrength", drawn.anisotropy}});
  extend(drawn.diffuse_transmission > 0, "diffuse_transmission",
         {{"diffuseTransmissionFactor", drawn.diffuse_transmission},
          {"diffuseTransmissionColorFactor", channels(drawn.diffuse_transmission_color)}});
  return json;
}

}  // namespace lux::exchange
