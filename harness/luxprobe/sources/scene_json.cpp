#include "luxprobe/sources/scene_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "luxprobe/base/base64.h"
#include "luxprobe/base/number_in.h"
#include "luxprobe/budget/support.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/model/box.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/model/occluders.h"
#include "luxprobe/sources/material_json.h"

namespace lux::exchange {
namespace {

using Json = nlohmann::ordered_json;

constexpr int gltf_unsigned_int = 5125;
constexpr int gltf_float = 5126;

Json numbers(const Vec3& vector) { return {vector.x, vector.y, vector.z}; }

Json numbers(const Mat4& matrix) {
  Json list = Json::array();
  for (int i = 0; i < 16; ++i) list.push_back(matrix[i / 4][i % 4]);
  return list;
}

template <typename Vector>
std::vector<float> attribute(const Mesh& mesh, Vector Vertex::* member) {
  std::vector<float> values;
  for (const Vertex& vertex : mesh.vertices) {
    for (int i = 0; i < Vector::length(); ++i) values.push_back((vertex.*member)[i]);
  }
  return values;
}

// With no more digits than a float needs, which halves a scene's file.
Json numbers(const std::vector<float>& values) {
  Json list = Json::array();
  for (const float value : values) list.push_back(number_in<double>(fmt::to_string(value)).value());
  return list;
}

std::string_view unit_of(LightType type) {
  return type == LightType::directional ? "lux" : is_punctual(type) ? "candela" : "nits";
}

// A node's light shines along its -Z.
Mat4 transform_of(const Light& light) {
  const LightAxes axes = axes_of(light);
  return placed_at(light.position, -axes.direction, axes.right);
}

// It has no area, or so little that its nits are past what a file of lights may hold.
bool is_speck(const Light& light) {
  return is_emitter(light.type) && (emitting_area(light) == 0 || white_intensity(light) > 1e15);
}

Json plain_light(const Light& light) {
  const bool zero_size = is_speck(light);
  Light resolved = light;
  if (!zero_size) {
    resolved.intensity = white_intensity(light);
    resolved.lumens.reset();
  }
  resolved.range = effective_range(light);
  Json json = resolved;
  json["unit"] = zero_size && light.lumens ? "lumens" : unit_of(light.type);
  if (is_punctual(light.type)) json["falloff"] = name_of(light.falloff);
  if (light.type == LightType::spot) json["cone"] = name_of(light.cone);
  json["to_world"] = numbers(transform_of(light));
  if (is_placed(light.type)) json["peak_candela"] = white_peak_candela(light);
  return json;
}

Json plain_camera(const Camera& camera) {
  Json json = {{"position", numbers(camera.position)},
               {"target", numbers(camera.target)},
               {"up", numbers(camera.up)},
               {"near", camera.near_metres},
               {"far", camera.far_metres},
               {"view", numbers(view_matrix(camera))},
               {"projection", numbers(projection_matrix(camera))}};
  json[camera.orthographic_height ? "orthographic_height" : "vertical_fov_degrees"] =
      camera.orthographic_height.value_or(camera.vertical_fov_degrees);
  return json;
}

// Appends `item` to one of the file's lists, and returns its index there.
std::size_t append(Json& list, Json item) {
  list.push_back(std::move(item));
  return list.size() - 1;
}

template <typename T>
std::size_t add_accessor(Json& gltf, const std::vector<T>& values, std::size_t components) {
  constexpr bool is_vector = std::is_same_v<T, float>;
  const std::string_view bytes(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
  std::string uri = "data:application/octet-stream;base64,";
  append_base64(uri, std::string(bytes));
  const std::size_t buffer = append(gltf["buffers"], {{"byteLength", bytes.size()}, {"uri", uri}});
  Json accessor = {{"bufferView", append(gltf["bufferViews"], {{"buffer", buffer}, {"byteLength", bytes.size()}})},
                   {"componentType", is_vector ? gltf_float : gltf_unsigned_int},
                   {"count", values.size() / components},
                   {"type", is_vector ? fmt::format("VEC{}", components) : "SCALAR"}};
  if (components == 3) {
    Vec3 least(INFINITY);
    Vec3 most(-INFINITY);
    for (std::size_t i = 0; i < values.size(); i += 3) {
      least = glm::min(least, Vec3(values[i], values[i + 1], values[i + 2]));
      most = glm::max(most, Vec3(values[i], values[i + 1], values[i + 2]));
    }
    accessor.update({{"min", numbers(least)}, {"max", numbers(most)}});
  }
  return append(gltf["accessors"], accessor);
}

void use_extension(Json& gltf, const std::string& name) {
  Json& used = gltf["extensionsUsed"];
  if (std::find(used.begin(), used.end(), name) == used.end()) used.push_back(name);
}

Json object_node(Json& gltf, const Shot& shot, const Object& object) {
  const Json material = gltf_material(shot, object.material);
  if (material.contains("extensions")) {
    for (const auto& [name, values] : material["extensions"].items()) use_extension(gltf, name);
  }
  Json primitive = {{"attributes",
                     {{"POSITION", add_accessor(gltf, attribute(*object.mesh, &Vertex::position), 3)},
                      {"NORMAL", add_accessor(gltf, attribute(*object.mesh, &Vertex::normal), 3)}}},
                    {"indices", add_accessor(gltf, object.mesh->indices, 1)},
                    {"material", append(gltf["materials"], material)}};
  if (shot.route == Route::whole_material) {
    primitive["attributes"]["TANGENT"] = add_accessor(gltf, attribute(*object.mesh, &Vertex::tangent), 4);
  }
  return {{"mesh", append(gltf["meshes"], {{"primitives", Json::array({primitive})}})},
          {"matrix", numbers(object.transform)}};
}

Json plain_object(const Shot& shot, const Object& object) {
  Json json = {{"to_world", numbers(object.transform)},
               {"material", plain_material(shot, object.material)},
               {"positions", numbers(attribute(*object.mesh, &Vertex::position))},
               {"normals", numbers(attribute(*object.mesh, &Vertex::normal))},
               {"indices", object.mesh->indices}};
  if (shot.route == Route::whole_material) json["tangents"] = numbers(attribute(*object.mesh, &Vertex::tangent));
  return json;
}

bool is_in_gltf(const Light& light) {
  if (is_luminaire(light)) return false;
  if (is_flat(light.type)) return !is_speck(light) && !light.two_sided;
  return is_punctual(light.type) || light.type == LightType::directional;
}

Json light_node(Json& gltf, const Light& light) {
  const Json plain = plain_light(light);
  // glTF's colours stop at 1.
  const double brightest = std::max({light.color.r, light.color.g, light.color.b, 1.0});
  Json json = {{"type", plain["type"]},
               {"color", numbers(light.color / brightest)},
               {"intensity", white_intensity(light) * brightest}};
  if (light.type == LightType::rect)
    json.update({{"size", light.height}, {"rect", {{"aspect", light.width / light.height}}}});
  if (light.type == LightType::disk) json["size"] = 2 * light.radius;
  if (light.type == LightType::spot) {
    json["spot"] = {{"innerConeAngle", radians(light.inner_degrees)}, {"outerConeAngle", radians(light.outer_degrees)}};
  }
  if (is_punctual(light.type) && effective_range(light)) json["range"] = *effective_range(light);
  json["extras"]["luxprobe"] = plain;

  const std::string extension = is_flat(light.type) ? "EXT_lights_area" : "KHR_lights_punctual";
  use_extension(gltf, extension);
  return {{"matrix", plain["to_world"]},
          {"extensions", {{extension, {{"light", append(gltf["extensions"][extension]["lights"], json)}}}}}};
}

Json camera_node(Json& gltf, const Camera& camera) {
  const double aspect = static_cast<double>(camera.width) / camera.height;
  const char* type = camera.orthographic_height ? "orthographic" : "perspective";
  Json lens = {{"znear", camera.near_metres}, {"zfar", camera.far_metres}};
  if (camera.orthographic_height) {
    lens.update({{"xmag", *camera.orthographic_height / 2 * aspect}, {"ymag", *camera.orthographic_height / 2}});
  } else {
    lens.update({{"yfov", radians(camera.vertical_fov_degrees)}, {"aspectRatio", aspect}});
  }
  const Vec3 back = camera.position - camera.target;
  return {{"camera", append(gltf["cameras"], {{"type", type}, {type, lens}})},
          {"matrix", numbers(placed_at(camera.position, back, glm::cross(camera.up, back)))}};
}

// Every object casts. An engine may fit its shadow maps to the box.
void add_shadows(Json& json, std::span<const Light> lights) {
  if (lights.empty() || !lights.front().occluders) return;
  Box box;
  for (const Triangle& triangle : lights.front().occluders->triangles) {
    for (const Vec3& corner : triangle) box.add(corner);
  }
  json["shadows"] = true;
  json["bounds"] = {{"min", numbers(box.low)}, {"max", numbers(box.high)}};
}

}  // namespace

Json plain_scene(const Shot& shot) {
  Json json = {
      {"conventions",
       {{"space", "metres, right-handed"},
        {"matrices", "16 numbers, column by column; they multiply column vectors"},
        {"view", "the camera looks along -Z, with +Y up"},
        {"projection", "as in OpenGL and glTF: +Y up, depth from -1 (near) to 1 (far)"},
        {"lights", "to_world takes -Z to the way the light travels, and +X to its `right`"},
        {"image",
         "top row first; one sample at each pixel's centre; no bounces or tone curve; no shadows unless `shadows`"},
        {"values", "EXR: linear Rec. 709 nits. PNG: sRGB of nits x png_exposure"}}},
      {"width", shot.scene.camera.width},
      {"height", shot.scene.camera.height},
      {"lobe", shot.route == Route::whole_material ? "all" : lobe_name(shot.output)},
      {"camera", plain_camera(shot.scene.camera)},
      {"lights", Json::array()},
      {"objects", Json::array()}};
  add_shadows(json, shot.scene.lights);
  for (const Light& light : shot.scene.lights) json["lights"].push_back(plain_light(light));
  for (const Object& object : shot.scene.objects) json["objects"].push_back(plain_object(shot, object));
  return json;
}

Json gltf_scene(const Shot& shot) {
  if (!std::ranges::all_of(shot.scene.lights, is_in_gltf)) return nullptr;
  Json gltf = {{"asset", {{"version", "2.0"}, {"generator", "luxprobe"}}}, {"scene", 0}};
  Json nodes = Json::array({camera_node(gltf, shot.scene.camera)});
  for (const Object& object : shot.scene.objects) nodes.push_back(object_node(gltf, shot, object));
  for (const Light& light : shot.scene.lights) nodes.push_back(light_node(gltf, light));
  for (std::size_t i = 0; i < nodes.size(); ++i) gltf["scenes"][0]["nodes"].push_back(i);
  gltf["nodes"] = std::move(nodes);
  return gltf;
}

}  // namespace lux::exchange
