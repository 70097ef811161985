// An engine for the tests of export and judge. It knows only the exported JSON, casts its own rays, and shades with the
// reference, under the conventions of a budgets file.
//
// usage: stand_in_engine DIR BUDGETS
#include <algorithm>

#include "exported_json.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/budget/budgets.h"
#include "luxprobe/image/write.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/reference/material.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

struct Fragment {
  double depth = INFINITY;
  Surface surface;
  const Json* material = nullptr;
};

// Rasterises in homogeneous coordinates (Olano and Greer 1997), which needs no clipping and no division by depth.
void draw(const Json& scene, const Json& object, std::vector<Fragment>& fragments) {
  const glm::ivec2 size(scene["width"].get<int>(), scene["height"].get<int>());
  const glm::dmat4 to_world = matrix_of(object["to_world"]);
  const glm::dmat4 to_clip = matrix_of(scene["camera"]["projection"]) * matrix_of(scene["camera"]["view"]);
  const Vec3 eye = vector_at(scene["camera"]["position"]);
  const double nearest = scene["camera"]["near"];
  const double farthest = scene["camera"]["far"];
  for (std::size_t first = 0; first < object["indices"].size(); first += 3) {
    glm::dmat3 positions, normals, tangents(1), clip;
    Vec2 low(size), high(0);
    for (int i = 0; i < 3; ++i) {
      const std::size_t vertex = object["indices"][first + static_cast<std::size_t>(i)];
      positions[i] = to_world * glm::dvec4(vector_at(object["positions"], 3 * vertex), 1);
      normals[i] = glm::transpose(glm::inverse(glm::dmat3(to_world))) * vector_at(object["normals"], 3 * vertex);
      if (object.contains("tangents")) tangents[i] = glm::dmat3(to_world) * vector_at(object["tangents"], 4 * vertex);
      const glm::dvec4 corner = to_clip * glm::dvec4(positions[i], 1);
      clip[i] = Vec3((corner.w + corner.x) * size.x / 2, (corner.w - corner.y) * size.y / 2, corner.w);
      low = corner.w > 0 ? glm::min(low, Vec2(clip[i]) / corner.w) : Vec2(0);
      high = corner.w > 0 ? glm::max(high, Vec2(clip[i]) / corner.w) : Vec2(size);
    }
    if (!(glm::determinant(clip) < 0)) continue;  // It faces away.
    const glm::dmat3 to_weights = glm::inverse(clip);
    const glm::ivec2 from(glm::clamp(low, Vec2(0), Vec2(size)));
    const glm::ivec2 to(glm::clamp(high + 1.0, Vec2(0), Vec2(size)));
    for (int y = from.y; y < to.y; ++y) {
      for (int x = from.x; x < to.x; ++x) {
        const Vec3 weights = to_weights * Vec3(x + 0.5, y + 0.5, 1);
        const double depth = 1 / (weights.x + weights.y + weights.z);
        Fragment& fragment =
            fragments[static_cast<std::size_t>(y) * static_cast<std::size_t>(size.x) + static_cast<std::size_t>(x)];
        if (glm::any(glm::lessThan(weights * depth, Vec3(-1e-9))) || depth < nearest ||
            depth > std::min(farthest, fragment.depth))
          continue;
        const Vec3 position = positions * weights * depth;
        fragment = {
            depth,
            {.position = position, .normal = normals * weights, .view = eye - position, .tangent = tangents * weights},
            &object["material"]};
      }
    }
  }
}

Material material_of(const Json& json) {
  return {.base_color = vector_at(json["base_color"]),
          .emissive = vector_at(json["emissive"]),
          .specular = json["specular"],
          .metallic = json["metallic"],
          .roughness = json["roughness"],
          .ior = json["ior"],
          .multiple_scattering = json["multiple_scattering"],
          .clearcoat = json["clearcoat"],
          .clearcoat_roughness = json["clearcoat_roughness"],
          .anisotropy = json["anisotropy"],
          .sheen_color = vector_at(json["sheen_color"]),
          .sheen_roughness = json["sheen_roughness"],
          .diffuse_transmission = json["diffuse_transmission"],
          .diffuse_transmission_color = vector_at(json["diffuse_transmission_color"])};
}

Rgb shade(const Fragment& fragment, std::span<const Light> lights, bool is_whole, const Laws& laws) {
  const Json& json = *fragment.material;
  Surface surface = fragment.surface;
  surface.roughness = json["roughness"];
  if (is_whole) {
    const Lighting lit =
        reference::evaluate(lights, surface, material_of(json), {.relative_error = 1e-4, .laws = laws}).value;
    return lit.diffuse + lit.specular + reference::emitted(surface, material_of(json));
  }
  const bool is_metal = json["metallic"] == 1;
  surface.f0 = is_metal ? vector_at(json["base_color"]) : Rgb(0);
  Rgb sum(0);
  for (const Light& light : lights) {
    const Lighting lit = reference::evaluate(light, surface, {!is_metal, is_metal, is_metal ? 1e-3 : 1e-5, laws}).value;
    sum += is_metal ? lit.specular : vector_at(json["base_color"]) * lit.diffuse;
  }
  return sum;
}

void render(const Path& folder, const Path& file, const Conventions& conventions) {
  const Json scene = Json::parse(read_text(folder / file));
  std::vector<Light> lights;
  for (Json light : scene["lights"]) {
    for (const char* derived : {"unit", "to_world", "peak_candela"}) light.erase(derived);
    lights.push_back(light.get<Light>());
  }
  std::vector<Fragment> fragments(scene["width"].get<std::size_t>() * scene["height"].get<std::size_t>());
  for (const Json& object : scene["objects"]) draw(scene, object, fragments);

  RgbImage image{scene["width"], scene["height"]};
  const bool is_whole = scene["lobe"] == "all";
  for (const Fragment& fragment : fragments) {
    const glm::vec3 value =
        fragment.material != nullptr ? conventions.scale * shade(fragment, lights, is_whole, conventions.laws) : Rgb(0);
    image.values.insert(image.values.end(), {value.r, value.g, value.b});
  }
  write_exr(folder / scene["image"].get<std::string>(), image);
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const lux::Path folder = argv[1];
  const lux::Conventions conventions = lux::read_budgets(argv[2]).conventions;
  const std::vector<std::string> scenes = lux::scene_files_in(folder);
  lux::parallel_for(scenes.size(), [&](std::size_t i) { lux::render(folder, scenes[i], conventions); });
}
