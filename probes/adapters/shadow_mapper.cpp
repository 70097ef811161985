// A small shadow-mapped engine, which proves the probes of shadows: it passes them, and can commit each fault that they
// name. It knows only the exported JSON. Its maps have 1024 texels a side: one for a spot or an emitter that is flat or
// long, a cube for a point or a sphere, and three cascades for a sun. Soft shadows are Fernando's (2005,
// "Percentage-Closer Soft Shadows").
//
// usage: shadow_mapper DIR [FAULT]
#include <algorithm>
#include <cmath>
#include <string>
#include <unordered_map>
#include <vector>

#include "exported_json.h"
#include "luxprobe/base/files.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/image/write.h"
#include "luxprobe/model/occluders.h"

namespace lux {
namespace {

constexpr double texels = 1024;

struct Hit {
  double distance = INFINITY;  // In lengths of the ray's direction.
  Vec3 normal{0};
};

// Stands in for a rasteriser (Moller and Trumbore 1997).
Hit first_hit(const std::vector<Triangle>& triangles, const Vec3& origin, const Vec3& direction) {
  Hit hit;
  for (const auto& [a, b, c] : triangles) {
    const Vec3 normal = cross(b - a, c - a);
    const Vec3 turn = cross(a - origin, direction);
    const Vec3 found = Vec3(dot(c - a, turn), -dot(b - a, turn), dot(a - origin, normal)) / dot(direction, normal);
    if (found.x >= 0 && found.y >= 0 && found.x + found.y <= 1 && found.z > 0 && found.z < hit.distance) {
      hit = {found.z, normalize(normal)};
    }
  }
  return hit;
}

// Places on it are metres across if it is orthographic, and tangents if not. Texels are drawn when first read.
struct ShadowMap {
  const std::vector<Triangle>* triangles;
  Vec3 origin;
  glm::dmat3 axes;  // The third is the way that the light travels.
  bool orthographic;
  double texel;
  double near;  // The depth at which it starts.
  std::unordered_map<int, double> depths;

  Vec3 start(const Vec2& place) const { return orthographic ? origin + axes * Vec3(place, 0) : origin; }
  Vec3 direction(const Vec2& place) const { return orthographic ? axes[2] : axes * Vec3(place, 1); }
  Vec2 centre(const Vec2& place) const { return (floor(place / texel) + 0.5) * texel; }

  double depth(const Vec2& place) {
    const glm::ivec2 index(floor(place / texel));
    const auto [entry, is_new] = depths.try_emplace(index.y * 16384 + index.x);
    if (is_new) {
      const Vec3 way = direction(centre(place));
      entry->second = near + first_hit(*triangles, start(centre(place)) + near * way, way).distance;
    }
    return entry->second;
  }
};

class LightPass {
 public:
  LightPass(const Json& scene, std::size_t light, std::string fault)
      : light_(scene["lights"][light]),
        type_(light_["type"]),
        fault_(std::move(fault)),
        to_world_(matrix_of(light_["to_world"])),
        eye_(vector_at(scene["camera"]["position"])),
        casts_(scene.value("shadows", false)) {
    if (fault_ == "bright_highlights" && scene["lobe"] == "specular") casts_ = false;
    if (fault_ == "one_light" && light > 0) casts_ = false;
    if (fault_ == "no_disk_or_tube" && (type_ == "disk" || type_ == "tube")) casts_ = false;
    for (const Json& object : scene["objects"]) {
      const glm::dmat4 placing = matrix_of(object["to_world"]);
      for (std::size_t i = 0; i < object["indices"].size(); ++i) {
        if (i % 3 == 0) triangles_.emplace_back();
        triangles_.back()[i % 3] =
            placing * glm::dvec4(vector_at(object["positions"], 3 * object["indices"][i].get<std::size_t>()), 1);
      }
    }
    casters_ = triangles_;
    std::erase_if(casters_, [&](const Triangle& each) {
      const bool faces_the_light = dot(cross(each[1] - each[0], each[2] - each[0]), to_light_from(each[0])) > 0;
      return fault_ == (faces_the_light ? "culled_fronts" : "culled_backs");
    });
  }

  Vec3 color() const { return vector_at(light_["color"]); }

  // Any smooth light will do, since the probes divide it out.
  double shade(const Vec3& direction) {
    const Hit hit = first_hit(triangles_, eye_, direction);
    if (std::isinf(hit.distance)) return 0;
    const Vec3 point = eye_ + hit.distance * direction;
    const double light = std::max(dot(hit.normal, to_light_from(point)), 0.0);
    return casts_ && light > 0 ? light * visibility(point, hit.normal) : light;
  }

 private:
  Vec3 to_light_from(const Vec3& point) const {
    return type_ == "directional" ? Vec3(to_world_[2]) : normalize(Vec3(to_world_[3]) - point);
  }

  bool is_oblong() const { return type_ == "rect" || type_ == "tube"; }
  bool has_cube() const { return type_ == "point" || type_ == "sphere"; }

  int map_index(const Vec3& point) const {
    if (type_ == "directional") return distance(point, eye_) < 8 ? 0 : distance(point, eye_) < 16 ? 1 : 2;
    if (!has_cube()) return 0;
    const Vec3 offset = point - Vec3(to_world_[3]);
    const Vec3 size = abs(offset);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    return 2 * axis + (offset[axis] > 0 ? 1 : 0);
  }

  ShadowMap new_map(int index) const {
    ShadowMap map{&casters_, to_world_[3], {to_world_[0], to_world_[1], -to_world_[2]},
                  false,     1.4 / texels, fault_ == "near_plane" ? 0.5 : fault_ == "from_behind" ? -1 : 0};
    if (type_ == "directional") {
      map.orthographic = true;
      map.origin = eye_ - 60.0 * map.axes[2];
      map.texel = (8 << index) / texels;
    } else if (type_ == "tube") {  // It shines all round, and every scene has it over the origin.
      map.axes[2] = -normalize(map.origin);
      map.axes[1] = cross(map.axes[0], map.axes[2]);
    } else if (has_cube()) {
      map.axes = glm::dmat3(0);
      for (int i = 0; i < 3; ++i) map.axes[i][(index / 2 + i + 1) % 3] = index % 2 == 0 ? -1 : 1;
      map.texel = 2 / texels;
    }
    return map;
  }

  // Half the light's size on the map, as seen from a receiver past a blocker at these depths.
  Vec2 kernel(const ShadowMap& map, double blocker, double receiver) const {
    Vec2 half_size(light_.value("radius", 0.0));
    if (type_ == "rect") half_size = Vec2(light_["width"], light_["height"]) / 2.0;
    if (type_ == "tube") half_size = (Vec2(light_["length"], 0) + light_["thickness"].get<double>()) / 2.0;
    if (map.orthographic) half_size = Vec2(std::tan(radians(light_.value("angle_degrees", 0.0)) / 2));
    if (half_size == Vec2(0)) return half_size;
    if (fault_ == "one_size") half_size = Vec2(map.orthographic ? 0.03 : 0.12);
    if (fault_ == "round_kernel" || (fault_ == "tube_as_ball" && type_ == "tube"))
      half_size = Vec2(std::max(half_size.x, half_size.y));
    if (fault_ == "one_distance") blocker = receiver - 2;
    return half_size * (map.orthographic ? receiver - blocker : 1 / blocker - 1 / receiver);
  }

  double visibility(const Vec3& point, const Vec3& normal) {
    const int index = map_index(point);
    ShadowMap& map = maps_.try_emplace(index, new_map(index)).first->second;
    const Vec3 local = (point - map.origin) * map.axes;
    Vec2 place = Vec2(local) / (map.orthographic ? 1 : local.z);
    if (fault_ == "half_angle" && std::max(std::abs(place.x), std::abs(place.y)) > std::tan(radians(17.5))) return 1;
    if (fault_ == "lost_face" && index == 4) return 1;
    if (fault_ == "short_map" && local.z > 6) return 1;
    if (fault_ == "ragged") place.x += std::sin(40 * point.z) * 16 * map.texel;
    if (fault_ == "shifted") place += 8 * map.texel;
    if (fault_ == "seam" && index > (type_ == "point" ? 2 : 0)) place += 16 * map.texel;

    // Each texel is compared with the receiver's own plane there (Isidoro 2006), which leaves little need for a bias.
    const auto gap = [&](const Vec2& at) {
      const Vec2 centre = map.centre(at);
      const double plane = dot(point - map.start(centre), normal) / dot(map.direction(centre), normal);
      return (fault_ == "acne" ? local.z : plane) - map.depth(at) - (fault_ == "peter_panning" ? 0.43 : 0.001);
    };
    // A lattice over the light's shape, and never narrower than a texel each way.
    const auto mean_over = [&](const Vec2& half_size, const auto& value) {
      const int count = half_size == Vec2(0) ? 8 : 89;
      double sum = 0;
      for (int i = 0; i < count; ++i) {
        const Vec2 square((i + 0.5) / count, std::fmod(0.5 + i * std::numbers::phi, 1.0));
        const Vec2 disk = std::sqrt(square.x) * Vec2(std::cos(2 * pi * square.y), std::sin(2 * pi * square.y));
        sum += value(place + max(half_size, map.texel) * (is_oblong() ? 2.0 * square - 1.0 : disk));
      }
      return sum / count;
    };
    if (fault_ == "variance") {  // Chebyshev's bound (Donnelly and Lauritzen 2006).
      const double mean = mean_over(Vec2(4 * map.texel), gap);
      const double variance =
          mean_over(Vec2(4 * map.texel), [&](const Vec2& at) { return std::pow(gap(at) - mean, 2); });
      return mean <= 0 ? 1 : variance / (variance + mean * mean);
    }
    const auto is_blocked = [&](const Vec2& at) { return gap(at) > 0 ? 1.0 : 0.0; };
    const Vec2 search = kernel(map, local.z - 2.2, local.z);
    const double blocked = mean_over(search, is_blocked);
    if (blocked == 0) return 1;
    if (fault_ == "umbra" && is_blocked(place) > 0) return 0;
    const double mean_gap = mean_over(search, [&](const Vec2& at) { return std::max(gap(at), 0.0); }) / blocked;
    const Vec2 half_size = kernel(map, local.z - mean_gap, local.z);
    if (fault_ == "off_centre") place.x += half_size.x / 2;
    const double hidden = mean_over(half_size, is_blocked);
    const double strength = fault_ == "faint" ? 0.95 : fault_ == "barely_faint" ? 0.995 : 1;
    return 1 - (fault_ == "banded" ? std::round(3 * hidden) / 3 : strength * hidden);
  }

  Json light_;
  std::string type_;
  std::string fault_;
  glm::dmat4 to_world_;
  Vec3 eye_;
  bool casts_;
  std::vector<Triangle> triangles_;
  std::vector<Triangle> casters_;
  std::unordered_map<int, ShadowMap> maps_;
};

void render(const Path& folder, const Path& file, const std::string& fault) {
  const Json scene = Json::parse(read_text(folder / file));
  const glm::dmat4 view = matrix_of(scene["camera"]["view"]);
  const glm::dmat4 projection = matrix_of(scene["camera"]["projection"]);
  std::vector<LightPass> lights;
  for (std::size_t i = 0; i < scene["lights"].size(); ++i) lights.emplace_back(scene, i, fault);
  RgbImage image{scene["width"], scene["height"]};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const Vec2 screen((2 * x + 1.0) / image.width - 1, 1 - (2 * y + 1.0) / image.height);
      const Vec3 direction = Vec3(screen / Vec2(projection[0][0], projection[1][1]), -1) * glm::dmat3(view);
      Vec3 sum(0);
      for (LightPass& light : lights) sum += light.color() * light.shade(direction);
      for (int channel = 0; channel < 3; ++channel) image.values.push_back(static_cast<float>(sum[channel]));
    }
  }
  write_exr(folder / scene["image"].get<std::string>(), image);
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const lux::Path folder = argv[1];
  const std::vector<std::string> scenes = lux::scene_files_in(folder);
  lux::parallel_for(scenes.size(), [&](std::size_t i) { lux::render(folder, scenes[i], argc > 2 ? argv[2] : ""); });
}
