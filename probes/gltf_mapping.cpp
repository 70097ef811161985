// A glTF light means what its extension says. Each file below is lit on a wall beside the same light written by hand,
// and the two frames must agree. An area light is given in nits, so from far away twice the size is four times the
// light.
//
// The core and the reference are given the same reading of a file, so no comparison between them can show a misreading.
// The rules for meshes, textures and time are therefore held to values worked out from the specification's text.
#include <cmath>
#include <string>
#include <utility>
#include <vector>

#include "luxprobe/base/base64.h"
#include "luxprobe/base/error.h"
#include "luxprobe/gltf/gltf.h"
#include "luxprobe/lights/layers.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/probe/probe.h"
#include "luxprobe/reference/material.h"
#include "luxprobe/scene/hit.h"

namespace lux {
namespace {

constexpr std::string_view area = "EXT_lights_area";
constexpr std::string_view punctual = "KHR_lights_punctual";

// The light is on a node with the members `node`, whose parent is `height` metres before the wall.
Light read_light(std::string_view extension, std::string_view light, std::string_view node, double height = 1.5) {
  const std::string file = fmt::format(
      R"({{"asset": {{"version": "2.0"}}, "extensions": {{"{0}": {{"lights": [{{{1}}}]}}}}, "scenes": [{{"nodes": [0]}}],
          "nodes": [{{"translation": [0, 0, {3}], "children": [1]}}, {{"extensions": {{"{0}": {{"light": 0}}}}, {2}}}]}})",
      extension, light, node, height);
  return gltf::load("mapping.gltf", file).lights.at(0).light;
}

void expect_same_light(Probe& probe, std::string_view rule, const Light& read, Light meant) {
  meant.position = {0, 0, 1.5};
  probe.section(rule, [&] {
    const Frame& file = probe.render("file", wall_lit_by(read, 0.05));
    const Frame& by_hand = probe.render("by hand", wall_lit_by(meant, 0.05));
    probe.expect_share("file, against by hand", difference(file.rendered, by_hand.rendered))
        .of_the_host()
        .below(tolerance::exact_diffuse.relative, tolerance::exact_diffuse.basis);
    probe.expect_match("file, against the reference", file, tolerance::exact_diffuse);
  });
}

void check_rules(Probe& probe) {
  expect_same_light(probe, "a rect takes the largest scale and is never mirrored",
                    read_light(area, R"("type": "rect", "size": 0.2, "rect": {"aspect": 3})", R"("scale": [1, 2, -4])"),
                    {.type = LightType::rect, .intensity = 1000, .width = 2.4, .height = 0.8});
  expect_same_light(probe, "a disk is sized by its diameter and turned by a matrix",
                    read_light(area, R"("type": "disk", "size": 0.2, "intensity": 300)",
                               R"("matrix": [4, 0, -3, 0, 0, 5, 0, 0, 3, 0, 4, 0, 0, 0, 0, 1])"),
                    {.type = LightType::disk, .direction = {-3, 0, -4}, .intensity = 300, .radius = 0.5});
  expect_same_light(
      probe, "a point ignores scale and its colour is a filter",
      read_light(punctual, R"("type": "point", "intensity": 20, "range": 3, "color": [0.7, 0.4, 0.2])",
                 R"("scale": [5, 5, 5])"),
      {.type = LightType::point, .intensity = 20, .color = {0.7, 0.4, 0.2}, .range = 3, .falloff = Falloff::gltf});
  expect_same_light(
      probe, "a spot has half angles in radians",
      read_light(punctual, R"("type": "spot", "spot": {"innerConeAngle": 0.25})", R"("name": "Spot")"),
      {.type = LightType::spot, .falloff = Falloff::gltf, .inner_degrees = degrees(0.25), .outer_degrees = 45});
  expect_same_light(
      probe, "a sun shines along -Z",
      read_light(punctual, R"("type": "directional", "intensity": 50)", R"("rotation": [0.28, 0, 0, 0.96])"),
      {.type = LightType::directional, .direction = {0, 0.5376, -0.8432}, .intensity = 50});
}

// Straight ahead, an emitter falls short of luminance x area / distance^2 by (half its size / distance)^2 or a little
// more: at most 1.4e-4 here.
void check_growth(Probe& probe, std::string_view shape) {
  const auto lit_at_scale = [&](int scale) {
    const Light light = read_light(area, fmt::format(R"("type": "{}", "size": 0.1)", shape),
                                   fmt::format(R"("scale": [{0}, {0}, {0}])", scale), 20);
    const Frame& frame = probe.render(fmt::format("scale {}", scale), wall_lit_by(light, 0.5));
    return luminance_at(frame, frame.rendered, {0, 0, 0});
  };
  const double small = lit_at_scale(1);
  const double square_metres = shape == "rect" ? 0.1 * 0.1 : pi * 0.05 * 0.05;
  probe.expect("illuminance", pi * small, "lux").near(1000 * square_metres / (20 * 20), tolerance::exact_diffuse);
  probe.expect("gain at four times the size", lit_at_scale(4) / small).near(16, tolerance::exact_diffuse);
}

void expect_vector(Probe& probe, std::string_view rule, const Vec3& read, const Vec3& meant) {
  probe.expect(rule, distance(read, meant) / length(meant), "of its length")
      .below(tolerance::arithmetic.relative, tolerance::arithmetic.basis);
}

std::string data_uri(std::string bytes) {
  std::string uri = "data:application/octet-stream;base64,";
  append_base64(uri, std::move(bytes));
  return uri;
}

// A file with one triangle, which faces +Z with its texture upright, and one texel of (204, 102, 230, 51). `members`
// replace those of its root.
gltf::Contents read_triangle(std::string_view members, const gltf::Options& options = {}) {
  const std::vector<float> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0,           // 0: positions
                                   0, 1, 1, 1, 0, 0,                    // 1: texture coordinates
                                   1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0,  // 2: weights; 3, joints, is all zeros
                                   0, 2, 4};                            // 4: times
  const std::string texel = "P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n\xCC\x66\xE6\x33";
  const std::string file = fmt::format(
      R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}], "materials": [{{}}],
          "meshes": [{{"primitives": [{{"material": 0, "targets": [{{"POSITION": 0}}],
              "attributes": {{"POSITION": 0, "TEXCOORD_0": 1, "WEIGHTS_0": 2, "JOINTS_0": 3}}}}]}}],
          "images": [{{"uri": "{0}"}}], "textures": [{{"source": 0}}],
          "buffers": [{{"uri": "{1}", "byteLength": 120}}], "bufferViews": [{{"buffer": 0, "byteLength": 120}}],
          "accessors": [{{"bufferView": 0, "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
                        {{"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"}},
                        {{"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 3, "type": "VEC4"}},
                        {{"componentType": 5121, "count": 3, "type": "VEC4"}},
                        {{"bufferView": 0, "byteOffset": 108, "componentType": 5126, "count": 3, "type": "SCALAR"}}],
          {2}}})",
      data_uri(texel), data_uri({reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)}),
      members);
  return gltf::load("mapping.gltf", file, options);
}

// The second corner of the last copy of the triangle, which the file stores at (1, 0, 0).
TexturedPoint corner_of(std::string_view members, const gltf::Options& options = {}) {
  const Scene scene{.objects = {read_triangle(members, options).objects.back()}};
  return resolve(scene, {.object = 0, .weights = {1, 0}}, {0, 0});
}

void check_placement(Probe& probe) {
  const auto spot_under = [](std::string_view scale) {
    // The child turns 45 degrees about X, which takes -Z to (0, 1, -1) / sqrt(2).
    return read_triangle(
               fmt::format(
                   R"("extensions": {{"KHR_lights_punctual": {{"lights": [{{"type": "spot", "range": 3.40282347e38}}]}}}},
           "nodes": [{{"scale": [{}], "children": [1]}},
                     {{"rotation": [0.38268343, 0, 0, 0.92387953], "extensions": {{"KHR_lights_punctual": {{"light": 0}}}}}}])",
                   scale))
        .lights.at(0)
        .light;
  };
  expect_vector(probe, "an uneven scale turns a spot", spot_under("1, 3, 4").direction, {0, 0.6, -0.8});
  expect_vector(probe, "a mirror turns a spot", spot_under("1, 3, -4").direction, {0, 0.6, 0.8});
  probe.expect("ranges, given the largest float", spot_under("1, 1, 1").range ? 1 : 0).near(0, tolerance::exact);

  const auto expect_corner = [&](std::string_view rule, const Vec3& meant, std::string_view members,
                                 const gltf::Options& options = {}) {
    expect_vector(probe, rule, corner_of(members, options).point.position, meant);
  };
  expect_corner("a skin follows its joint and not its node", {1, 2, 0},
                R"("nodes": [{"mesh": 0, "skin": 0, "translation": [7, 0, 0]}, {"translation": [0, 2, 0]}],
                   "scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1]}])");
  expect_corner("a morph comes before the node", {3, 0, 0},
                R"("nodes": [{"mesh": 0, "weights": [0.5], "scale": [2, 2, 2]}])");
  expect_corner("an instance comes before the node", {2, 3, 0},
                R"("nodes": [{"mesh": 0, "scale": [2, 3, 1],
                              "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}])");
  constexpr std::string_view moving = R"("nodes": [{"mesh": 0, "translation": [0, 0, 5]}], "animations":
      [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}], "samplers": [{"input": 4, "output": 0}]}])";
  expect_corner("nothing plays unless asked", {1, 0, 5}, moving);
  expect_corner("a time between keys", {1.5, 0.5, 0}, moving, {.seconds = 3});
}

// A dielectric with these extensions and further members.
TexturedPoint surface_with(std::string_view extensions, std::string_view members = R"("name": "")") {
  return corner_of(
      fmt::format(R"("materials": [{{"pbrMetallicRoughness": {{"metallicFactor": 0}}, "extensions": {{{}}}, {}}}])",
                  extensions, members));
}

// The texel as data, and as a colour by the formula of sRGB.
constexpr Rgba as_data{0.8, 0.4, 230.0 / 255, 0.2};
constexpr Rgb as_color{0.603827, 0.132868, 0.791298};

void check_textures(Probe& probe) {
  const TexturedPoint core = surface_with("", R"("alphaMode": "BLEND", "emissiveFactor": [1, 0.5, 1],
      "emissiveTexture": {"index": 0}, "pbrMetallicRoughness": {"baseColorFactor": [1.0002, 0.5, 1, 0.5],
      "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}})");
  expect_vector(probe, "base colour", core.material.base_color, as_color * Rgb(1, 0.5, 1));
  expect_vector(probe, "emission", core.material.emissive, as_color * Rgb(1, 0.5, 1));
  expect_vector(probe, "roughness, metalness and coverage",
                {core.material.roughness, core.material.metallic, core.coverage},
                {as_data.g, as_data.b, 0.5 * as_data.a});

  const TexturedPoint layered = surface_with(R"(
      "KHR_materials_specular": {"specularTexture": {"index": 0}, "specularColorTexture": {"index": 0}, "specularColorFactor": [50, 50, 1]},
      "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatTexture": {"index": 0},
                                  "clearcoatRoughnessFactor": 1, "clearcoatRoughnessTexture": {"index": 0}},
      "KHR_materials_sheen": {"sheenColorFactor": [1, 1, 1], "sheenColorTexture": {"index": 0},
                              "sheenRoughnessFactor": 1, "sheenRoughnessTexture": {"index": 0}},
      "KHR_materials_anisotropy": {"anisotropyStrength": 1, "anisotropyTexture": {"index": 0}, "anisotropyRotation": 1.5707963},
      "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 1, "diffuseTransmissionTexture": {"index": 0},
                                             "diffuseTransmissionColorTexture": {"index": 0}},
      "KHR_materials_transmission": {"transmissionFactor": 1, "transmissionTexture": {"index": 0}})");
  const Material& material = layered.material;
  expect_vector(probe, "f0, clamped after its texture", material.f0.value(), {1, 2 * as_color.g, 0.04 * as_color.b});
  expect_vector(probe, "specular, clearcoat and its roughness",
                {material.specular, material.clearcoat, material.clearcoat_roughness},
                {as_data.a, as_data.r, as_data.g});
  expect_vector(probe, "sheen colour", material.sheen_color, as_color);
  expect_vector(probe, "sheen roughness, anisotropy and diffuse transmission",
                {material.sheen_roughness, material.anisotropy, material.diffuse_transmission},
                {as_data.a, as_data.b, as_data.a});
  expect_vector(probe, "diffuse transmission colour", material.diffuse_transmission_color, as_color);
  expect_vector(probe, "transmission, and the diffuse light that it leaves",
                {layered.transmission, material.diffuse, 0}, {as_data.r, 1 - as_data.r, 0});
  // Red and green give (0.6, -0.2), which then turns a quarter anticlockwise.
  expect_vector(probe, "direction of anisotropy", layered.point.tangent, normalize(Vec3(0.2, 0.6, 0)));

  const Material glossy = surface_with(R"("KHR_materials_pbrSpecularGlossiness":
      {"glossinessFactor": 0.5, "specularFactor": [0.5, 0.5, 0.5], "specularGlossinessTexture": {"index": 0}})")
                              .material;
  expect_vector(probe, "specular-glossiness: f0", glossy.f0.value(), 0.5 * as_color);
  probe.expect("specular-glossiness: roughness", glossy.roughness).near(1 - 0.5 * as_data.a, tolerance::arithmetic);
}

void check_normals(Probe& probe) {
  const auto mapped = [](double scale) { return normalize((2.0 * Vec3(as_data) - 1.0) * Vec3(scale, scale, 1)); };
  const auto coat_of = [](const TexturedPoint& seen) {
    return seen.material.clearcoat_normal.value_or(seen.point.normal);
  };
  constexpr std::string_view bumpy = R"("normalTexture": {"index": 0, "scale": 0.5})";
  const TexturedPoint smooth_coat = surface_with(R"("KHR_materials_clearcoat": {"clearcoatFactor": 1})", bumpy);
  expect_vector(probe, "a normal map is scaled and then normalised", smooth_coat.point.normal, mapped(0.5));
  expect_vector(probe, "a clearcoat ignores the base's map", coat_of(smooth_coat), {0, 0, 1});
  const TexturedPoint smooth_base = surface_with(
      R"("KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatNormalTexture": {"index": 0, "scale": 2}})");
  expect_vector(probe, "a clearcoat has a map of its own", coat_of(smooth_base), mapped(2));
  expect_vector(probe, "the base ignores the clearcoat's map", smooth_base.point.normal, {0, 0, 1});
}

// At 60 degrees, Schlick's Fresnel is f0 + (1 - f0) / 32: 0.07 for the coat, and 0.225 for the brightest of this f0.
void check_thin_glass(Probe& probe) {
  const Surface surface{.view = {std::sqrt(0.75), 0, 0.5}};
  const Material glass{
      .base_color = {0.9, 0.6, 0.3}, .specular = 0.8, .metallic = 0.25, .f0 = Rgb(0.1, 0.2, 0), .clearcoat = 0.5};
  const Rgb meant = (1 - 0.5 * 0.07) * 0.75 * (1 - 0.8 * 0.225) * glass.base_color;
  expect_vector(probe, "in a render", transmitted(pack(surface), pack(glass)), meant);
  expect_vector(probe, "in the reference", reference::transmitted(surface, glass), meant);
}

void gltf_mapping(Probe& probe) {
  check_rules(probe);
  for (const std::string_view shape : {"rect", "disk"}) probe.section(shape, [&] { check_growth(probe, shape); });
  probe.section("placement", [&] { check_placement(probe); });
  probe.section("textures", [&] { check_textures(probe); });
  probe.section("normals", [&] { check_normals(probe); });
  probe.section("light through thin glass", [&] { check_thin_glass(probe); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"gltf_mapping", "glTF lights, meshes and textures follow their rules, and light grows with area.",
       "the same lights written by hand; luminance x area / distance^2; the specification's text; the reference"},
      lux::gltf_mapping);
}
