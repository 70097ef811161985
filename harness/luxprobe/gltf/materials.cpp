#include "luxprobe/gltf/materials.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/gltf/limits.h"
#include "luxprobe/gltf/validation.h"
#include "luxprobe/image/read.h"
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
    {MapRole::anisotropy, linear, "extensions/KHR_materials_anisotropy/anisotropyTexture"},
    {MapRole::sheen_color, srgb, "extensions/KHR_materials_sheen/sheenColorTexture"},
    {MapRole::sheen_roughness, linear, "extensions/KHR_materials_sheen/sheenRoughnessTexture"},
    {MapRole::diffuse_transmission, linear, "extensions/KHR_materials_diffuse_transmission/diffuseTransmissionTexture"},
    {MapRole::diffuse_transmission_color, srgb,
     "extensions/KHR_materials_diffuse_transmission/diffuseTransmissionColorTexture"},
});

// Exporters' arithmetic leaves factors a rounding error outside their range.
constexpr Interval nearly_zero_to_one{-1e-4, 1 + 1e-4};

double fraction(const Field& field, double fallback) {
  return glm::clamp(field.number(fallback, nearly_zero_to_one), 0.0, 1.0);
}

Rgb tint(const Field& field, double fallback) {
  return clamp(field.triple(Rgb(fallback), nearly_zero_to_one), 0.0, 1.0);
}

void read_layers(const Field& json, Material& material) {
  const Field specular = json.extension("KHR_materials_specular");
  const double ior = json.extension("KHR_materials_ior")["ior"].number(1.5, not_negative);
  material.specular = fraction(specular["specularFactor"], 1);
  material.f0 = min(f0_from_ior(ior) * specular["specularColorFactor"].triple(Rgb(1), not_negative), 1.0);

  const Field clearcoat = json.extension("KHR_materials_clearcoat");
  material.clearcoat = fraction(clearcoat["clearcoatFactor"], 0);
  material.clearcoat_roughness = fraction(clearcoat["clearcoatRoughnessFactor"], 0);

  material.anisotropy = fraction(json.extension("KHR_materials_anisotropy")["anisotropyStrength"], 0);

  const Field sheen = json.extension("KHR_materials_sheen");
  material.sheen_color = tint(sheen["sheenColorFactor"], 0);
  material.sheen_roughness = fraction(sheen["sheenRoughnessFactor"], 0);

  const Field transmission = json.extension("KHR_materials_diffuse_transmission");
  material.diffuse_transmission = fraction(transmission["diffuseTransmissionFactor"], 0);
  material.diffuse_transmission_color = tint(transmission["diffuseTransmissionColorFactor"], 1);
}

Sampler sampler_of(const TextureSource& source, const Field& texture) {
  const auto choose = [&]<typename Choice>(int constant, const std::map<int, Choice>& choices) {
    if (!choices.contains(constant)) {
      texture.refuse(fmt::format("has a sampler with the unknown constant {}", constant));
    }
    return choices.at(constant);
  };
  const std::map<int, Wrap> wraps{{10497, Wrap::repeat}, {33648, Wrap::mirror}, {33071, Wrap::clamp}};
  const std::map<int, std::pair<Filter, MipFilter>> filters{
      {-1, {Filter::linear, MipFilter::linear}},    {9728, {Filter::nearest, MipFilter::none}},
      {9729, {Filter::linear, MipFilter::none}},    {9984, {Filter::nearest, MipFilter::nearest}},
      {9985, {Filter::linear, MipFilter::nearest}}, {9986, {Filter::nearest, MipFilter::linear}},
      {9987, {Filter::linear, MipFilter::linear}}};
  const auto [minify, mip] = choose(source.min_filter, filters);
  return {choose(source.mag_filter, filters).first, minify, mip, choose(source.wrap_s, wraps),
          choose(source.wrap_t, wraps)};
}

// Scales the coordinates, turns them anticlockwise (and so the image clockwise), then moves them.
glm::dmat3x2 uv_transform_of(const Field& transform) {
  const std::vector<double> offset = transform["offset"].numbers({0, 0});
  const std::vector<double> scale = transform["scale"].numbers({1, 1});
  const double angle = transform["rotation"].number(0);
  return {scale[0] * Vec2(std::cos(angle), -std::sin(angle)), scale[1] * Vec2(std::sin(angle), std::cos(angle)),
          Vec2(offset[0], offset[1])};
}

std::string name_of_image(const Document& document, std::size_t image) {
  const Field json = document.root()["images"].item(image);
  const std::string_view uri = json["uri"].text("data:");
  return fmt::format("{} '{:.200}'", json.place(), printable(uri.starts_with("data:") ? json["name"].text("") : uri));
}

Texels texels_of(const Image& image) {
  Texels texels{image.layout.width(), image.layout.height(), std::vector<glm::u16vec4>(image.layout.pixels())};
  const std::uint8_t* bytes = image.row(0);
  if (image.layout.type() == SampleType::code16) {
    std::memcpy(texels.values.data(), bytes, image.layout.bytes());
    return texels;
  }
  for (glm::u16vec4& value : texels.values) {
    value = glm::ivec4(bytes[0], bytes[1], bytes[2], bytes[3]) * (65535 / 255);
    bytes += 4;
  }
  return texels;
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
  const std::vector<double> base = pbr["baseColorFactor"].numbers({1, 1, 1, 1}, nearly_zero_to_one);
  const bool unlit = static_cast<bool>(json.extension("KHR_materials_unlit"));
  Material material{.shading = unlit ? Shading::unlit : Shading::metallic_roughness,
                    .base_color = clamp(Rgb(base[0], base[1], base[2]), 0.0, 1.0)};
  if (!unlit) {
    material.emissive = json["emissiveFactor"].triple(Rgb(0), not_negative) *
                        json.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1, not_negative);
    material.metallic = fraction(pbr["metallicFactor"], 1);
    material.roughness = fraction(pbr["roughnessFactor"], 1);
    read_layers(json, material);
  }

  MaterialMaps maps{.maps = read_maps(json, unlit),
                    .normal_scale = json["normalTexture"]["scale"].number(1),
                    .anisotropy_radians = json.extension("KHR_materials_anisotropy")["anisotropyRotation"].number(0),
                    .alpha = base[3]};
  const std::string_view alpha_mode = json["alphaMode"].text("OPAQUE");
  if (alpha_mode == "MASK") {
    maps.alpha_cutoff = json["alphaCutoff"].number(0.5, not_negative);
  } else if (alpha_mode == "BLEND") {
    left_out_.insert("alpha blending (drawn opaque)");
  } else if (alpha_mode != "OPAQUE") {
    json["alphaMode"].refuse("must be OPAQUE, MASK or BLEND");
  }
  if (json["occlusionTexture"]) left_out_.insert("occlusion textures (they dim only indirect light)");
  if (json.extension("KHR_materials_clearcoat")["clearcoatNormalTexture"]) {
    left_out_.insert("clearcoat normal textures");
  }

  return {.material = material,
          .maps = std::make_shared<MaterialMaps>(std::move(maps)),
          .back = json["doubleSided"].flag(false) ? Back::lit : Back::hidden};
}

std::vector<TextureMap> MaterialReader::read_maps(const Field& json, bool unlit) {
  std::vector<TextureMap> maps;
  for (const MapPlace& place : map_places) {
    if (unlit && place.role != MapRole::base_color) continue;
    for_each_match(json, place.path, [&](const Field& info) {
      const Field texture_json = document_.root()["textures"].item(info["index"].whole());
      if (!texture_json) info["index"].refuse("is out of range");
      TextureSource source = document_.payload().texture(info["index"].whole());
      if (const Field webp = texture_json.extension("EXT_texture_webp")["source"]) source.image = webp.whole();
      if (!source.image) texture_json.refuse("has no PNG, JPEG or WebP source");
      const Field transform = info.extension("KHR_texture_transform");
      const Field uv_set = transform["texCoord"] ? transform["texCoord"] : info["texCoord"];
      uv_set.number(0, {0, max_uv_sets - 1});
      maps.push_back({place.role, texture(*source.image, place.encoding), sampler_of(source, texture_json),
                      uv_set.whole(0), uv_transform_of(transform)});
    });
  }
  return maps;
}

std::shared_ptr<const MaterialTexture> MaterialReader::texture(std::size_t image, MaterialTexture::Encoding encoding) {
  std::shared_ptr<const MaterialTexture>& texture = textures_[{image, encoding}];
  if (texture) return texture;

  const std::string name = name_of_image(document_, image);
  const ImageReader reader(document_.payload().encoded_image(image), name);
  const ImageLayout& layout = reader.parts().front();
  if (!std::ranges::all_of(reader.parts(), is_code, &ImageLayout::type)) {
    fail("{} must hold 8-bit or 16-bit codes, as a PNG, JPEG or WebP does", name);
  }
  if (layout.width() > max_texture_side || layout.height() > max_texture_side) {
    fail("{} is {}x{}, and the limit is {} texels a side", name, layout.width(), layout.height(), max_texture_side);
  }
  texels_ += layout.pixels();
  if (texels_ > max_total_texels) fail("{} takes the textures past the limit of {} texels", name, max_total_texels);
  const Texels stand_in{1, 1, {glm::u16vec4(0)}};
  pending_.push_back({image, encoding, std::make_shared<MaterialTexture>(stand_in, encoding)});
  return texture = pending_.back().texture;
}

void MaterialReader::decode_textures() {
  parallel_for(pending_.size(), [&](std::size_t index) {
    const auto& [image, encoding, texture] = pending_[index];
    Texels texels = texels_of(decode_image(document_.payload().encoded_image(image), name_of_image(document_, image)));
    *texture = MaterialTexture(std::move(texels), encoding);
  });
  pending_.clear();
}

}  // namespace lux::gltf
