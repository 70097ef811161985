#include "luxprobe/gltf/materials.h"

#include <array>
#include <memory>
#include <string_view>
#include <utility>

#include "luxprobe/gltf/validation.h"
#include "luxprobe/lights/reflectance.h"

namespace lux::gltf {
namespace {

using enum MaterialTexture::Encoding;

struct MapPlace {
  MapRole role;
  MaterialTexture::Encoding encoding;
  std::string_view path;
};

constexpr auto map_places = std::to_array<MapPlace>({
    {MapRole::base_color, srgb, "pbrMetallicRoughness/baseColorTexture"},
    {MapRole::metallic_roughness, linear, "pbrMetallicRoughness/metallicRoughnessTexture"},
    {MapRole::normal, linear, "normalTexture"},
    {MapRole::emissive, srgb, "emissiveTexture"},
    {MapRole::specular, linear, "extensions/KHR_materials_specular/specularTexture"},
    {MapRole::specular_color, srgb, "extensions/KHR_materials_specular/specularColorTexture"},
    {MapRole::clearcoat, linear, "extensions/KHR_materials_clearcoat/clearcoatTexture"},
    {MapRole::clearcoat_roughness, linear, "extensions/KHR_materials_clearcoat/clearcoatRoughnessTexture"},
    {MapRole::clearcoat_normal, linear, "extensions/KHR_materials_clearcoat/clearcoatNormalTexture"},
    {MapRole::anisotropy, linear, "extensions/KHR_materials_anisotropy/anisotropyTexture"},
    {MapRole::sheen_color, srgb, "extensions/KHR_materials_sheen/sheenColorTexture"},
    {MapRole::sheen_roughness, linear, "extensions/KHR_materials_sheen/sheenRoughnessTexture"},
    {MapRole::diffuse_transmission, linear, "extensions/KHR_materials_diffuse_transmission/diffuseTransmissionTexture"},
    {MapRole::diffuse_transmission_color, srgb,
     "extensions/KHR_materials_diffuse_transmission/diffuseTransmissionColorTexture"},
    {MapRole::transmission, linear, "extensions/KHR_materials_transmission/transmissionTexture"},
    {MapRole::base_color, srgb, "extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture"},
    {MapRole::specular_glossiness, srgb, "extensions/KHR_materials_pbrSpecularGlossiness/specularGlossinessTexture"},
});

void read_layers(const Field& json, Material& material) {
  const Field specular = json.extension("KHR_materials_specular");
  const double ior = json.extension("KHR_materials_ior")["ior"].number(1.5, not_negative);
  material.specular = specular["specularFactor"].fraction(1);
  material.f0 = f0_from_ior(ior) * specular["specularColorFactor"].color(1);  // Clamped after its texture.

  const Field clearcoat = json.extension("KHR_materials_clearcoat");
  material.clearcoat = clearcoat["clearcoatFactor"].fraction(0);
  material.clearcoat_roughness = clearcoat["clearcoatRoughnessFactor"].fraction(0);

  material.anisotropy = json.extension("KHR_materials_anisotropy")["anisotropyStrength"].fraction(0);

  const Field sheen = json.extension("KHR_materials_sheen");
  material.sheen_color = sheen["sheenColorFactor"].tint(0);
  material.sheen_roughness = sheen["sheenRoughnessFactor"].fraction(0);

  const Field transmission = json.extension("KHR_materials_diffuse_transmission");
  material.diffuse_transmission = transmission["diffuseTransmissionFactor"].fraction(0);
  material.diffuse_transmission_color = transmission["diffuseTransmissionColorFactor"].tint(1);
}

// KHR_materials_ior defines this older model as a dielectric whose reflectance is the specular colour.
void read_specular_glossiness(const Field& json, Material& material) {
  material.metallic = 0;
  material.roughness = 1 - json["glossinessFactor"].fraction(1);
  material.f0 = json["specularFactor"].tint(1);
}

}  // namespace

const Object& MaterialReader::object_with(std::optional<std::size_t> material) {
  if (!objects_.contains(material)) {
    // An absent field gives every default.
    const Field materials = document_.root()["materials"];
    objects_.emplace(material, read(materials.item(material.value_or(materials.size()))));
  }
  return objects_.at(material);
}

Object MaterialReader::read(const Field& json) {
  const Field pbr = json["pbrMetallicRoughness"];
  const bool unlit = static_cast<bool>(json.extension("KHR_materials_unlit"));
  const Field older = json.extension("KHR_materials_pbrSpecularGlossiness");
  const bool glossy = older && !unlit;
  const std::vector<double> base = (glossy ? older["diffuseFactor"] : pbr["baseColorFactor"]).fractions({1, 1, 1, 1});
  Material material{.shading = unlit ? Shading::unlit : Shading::metallic_roughness,
                    .base_color = {base[0], base[1], base[2]}};
  const Field coat = json.extension("KHR_materials_clearcoat");
  MaterialMaps maps{.maps = read_maps(json, unlit, glossy),
                    .normal_scale = json["normalTexture"]["scale"].number(1),
                    .clearcoat_normal_scale = coat["clearcoatNormalTexture"]["scale"].number(1),
                    .anisotropy_radians = json.extension("KHR_materials_anisotropy")["anisotropyRotation"].number(0),
                    .alpha = base[3]};
  if (!unlit) {
    material.emissive = json["emissiveFactor"].color(0) *
                        json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1, not_negative);
    material.metallic = pbr["metallicFactor"].fraction(1);
    material.roughness = pbr["roughnessFactor"].fraction(1);
    read_layers(json, material);
    if (glossy) read_specular_glossiness(older, material);
    maps.transmission = json.extension("KHR_materials_transmission")["transmissionFactor"].fraction(0);
  }

  const std::string_view alpha_mode = json["alphaMode"].text("OPAQUE");
  if (alpha_mode == "MASK") {
    maps.alpha_cutoff = json["alphaCutoff"].number(0.5, not_negative);
  } else if (alpha_mode == "BLEND") {
    maps.blended = true;
  } else if (alpha_mode != "OPAQUE") {
    json["alphaMode"].refuse("must be OPAQUE, MASK or BLEND");
  }
  if (json["occlusionTexture"]) left_out_.insert("occlusion textures (they dim only indirect light)");
  if (maps.transmission > 0 && material.roughness > 0) left_out_.insert("the blur of rough transmission");

  return {.material = material,
          .maps = std::make_shared<MaterialMaps>(std::move(maps)),
          .back = json["doubleSided"].flag(false) ? Back::lit : Back::hidden};
}

std::vector<TextureMap> MaterialReader::read_maps(const Field& json, bool unlit, bool glossy) {
  std::vector<TextureMap> maps;
  for (const MapPlace& place : map_places) {
    if (unlit && place.role != MapRole::base_color) continue;
    // A material may have both models, the newer as a fallback.
    if (place.path.starts_with(glossy ? "pbrMetallicRoughness" : "extensions/KHR_materials_pbrSpecularGloss")) continue;
    for_each_match(json, place.path, [&](const Field& info) {
      if (std::optional<TextureMap> map = textures_.map(info, place.role, place.encoding)) maps.push_back(*map);
    });
  }
  return maps;
}

}  // namespace lux::gltf
