#include "luxprobe/sources/scene_files.h"

#include <algorithm>
#include <cstring>
#include <nlohmann/json.hpp>

#include "luxprobe/base/error.h"
#include "luxprobe/base/version.h"
#include "luxprobe/image/write.h"
#include "luxprobe/scene/crease.h"
#include "luxprobe/sources/layout.h"
#include "luxprobe/sources/scene_json.h"

namespace lux::exchange {
namespace {

using Json = nlohmann::ordered_json;

Path scene_file(const std::string& probe, const std::string& frame, std::string_view ending) {
  return scene_folder(probe) / (frame + std::string(ending));
}

// None unless the bytes hold just so many.
std::vector<VisiblePoint> points_in(std::string_view bytes, std::size_t count) {
  std::vector<VisiblePoint> points(bytes.size() == count * sizeof(VisiblePoint) ? count : 0);
  if (!points.empty()) std::memcpy(points.data(), bytes.data(), bytes.size());
  return points;
}

template <typename Read>
auto read_exported(const Path& file, Read read) {
  try {
    return read(Json::parse(read_text(file)));
  } catch (const Json::exception& error) {
    fail("{} is damaged ({}); run 'luxprobe export' again", file.string(), error.what());
  }
}

}  // namespace

std::vector<bool> pixels_that_count(const Question& question) {
  std::vector<bool> counts(question.size());
  for (const std::size_t pixel : question.covered()) {
    counts[pixel] = true;
    for (int neighbour = 0; neighbour < 9; ++neighbour) {
      const std::size_t other = question.pixel_beside(pixel, neighbour % 3 - 1, neighbour / 3 - 1);
      const bool creased = is_crease(question.surfaces[other].normal, question.surfaces[pixel].normal);
      if (question.objects[other] != question.objects[pixel] || creased) counts[pixel] = false;
    }
  }
  return counts;
}

Path write_scene(const Path& folder, const std::string& probe, const Shot& shot, const std::vector<bool>& counts,
                 double png_exposure) {
  const Path mask = scene_file(probe, shot.name, ".mask.png");
  std::vector<std::uint8_t> greys;
  for (const bool it_counts : counts) greys.push_back(it_counts ? 255 : 0);
  write_file(folder / mask, encode_png(shot.scene.camera.width, shot.scene.camera.height, 1, greys));

  Json scene = {{"format", format},
                {"probe", probe},
                {"frame", shot.name},
                {"image", image_stem(probe, shot.name).generic_string() + ".exr"},
                {"png_exposure", png_exposure},
                {"mask", mask.generic_string()}};
  if (const Json gltf = gltf_scene(shot); !gltf.is_null()) {
    scene["gltf"] = scene_file(probe, shot.name, ".gltf").generic_string();
    write_file(folder / scene["gltf"].get<std::string>(), gltf.dump());
  }
  scene.update(plain_scene(shot));

  // A key a line: the short ones stay readable, and the meshes stay small.
  std::string text;
  for (const auto& [key, value] : scene.items())
    text += fmt::format("{}\"{}\": {}", text.empty() ? "{" : ",\n ", key, value.dump());
  const Path file = scene_file(probe, shot.name, ".json");
  write_file(folder / file, text + "}\n");
  return file;
}

double read_png_exposure(const Path& folder, const std::string& probe, const std::string& frame) {
  return read_exported(folder / scene_file(probe, frame, ".json"),
                       [](const Json& json) { return json.at("png_exposure").get<double>(); });
}

void write_points(const Path& folder, const std::string& probe, const std::string& frame,
                  std::span<const VisiblePoint> points) {
  write_file(folder / scene_file(probe, frame, ".points"),
             {reinterpret_cast<const char*>(points.data()), points.size_bytes()});
}

std::vector<VisiblePoint> read_points(const Path& folder, const std::string& probe, const std::string& frame,
                                      const Scene& scene) {
  const Path file = folder / scene_file(probe, frame, ".points");
  const std::size_t count = pixel_index(0, scene.camera.height, scene.camera.width);
  std::vector<VisiblePoint> points = points_in(read_file(file, max_text_bytes), count);
  const auto is_known = [&](const VisiblePoint& point) {
    return point.object >= no_object && point.object < std::ssize(scene.objects);
  };
  if (points.size() != count || !std::ranges::all_of(points, is_known))
    fail("{} is damaged; run 'luxprobe export' again", file.string());
  return points;
}

void require_same_points(const Path& folder, const std::string& probe, const std::string& frame,
                         std::span<const VisiblePoint> points) {
  const Path file = folder / scene_file(probe, frame, ".points");
  const std::string bytes = std::filesystem::exists(file) ? read_file(file, max_text_bytes) : "";
  const std::vector<VisiblePoint> exported = points_in(bytes, points.size());
  // Another machine's sines and cosines may differ in their last bit.
  const auto is_same = [](const VisiblePoint& a, const VisiblePoint& b) {
    return a.object == b.object && glm::distance(a.normal, b.normal) < 1e-6F &&
           glm::distance(a.position, b.position) <= 1e-6F * glm::length(b.position);
  };
  if (!std::ranges::equal(exported, points, is_same)) {
    fail("{} is absent, or shows other cases; export with the [supports] that you judge with", file.string());
  }
}

void write_index(const Path& folder, const std::vector<std::string>& probes, const std::vector<std::string>& scenes) {
  const Json index = {{"format", format},    {"version", version()},    {"probes", probes},
                      {"cases", cases_file}, {"results", results_file}, {"scenes", scenes}};
  write_file(folder / index_file, index.dump(1) + "\n");
}

std::vector<std::string> read_exported_probes(const Path& folder) {
  if (!std::filesystem::exists(folder / index_file)) {
    fail("{} has no {}; give the folder that 'luxprobe export' wrote", folder.string(), index_file);
  }
  return read_exported(folder / index_file, [&](const Json& index) {
    if (const std::string exporter = index.at("version"); exporter != version()) {
      fail("{} holds the scenes of luxprobe {}, and this is {}; export and render them again", folder.string(),
           exporter, version());
    }
    return index.at("probes").get<std::vector<std::string>>();
  });
}

}  // namespace lux::exchange
