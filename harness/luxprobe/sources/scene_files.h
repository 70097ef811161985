// A frame's scene, for another engine to render, and what the judge needs to know of it afterwards.
#pragma once

#include "luxprobe/base/files.h"
#include "luxprobe/judge/question.h"

namespace lux::exchange {

// False on silhouettes and creases, which no two rasterisers need agree on, and where there is no surface.
std::vector<bool> pixels_that_count(const Question& question);

// What an engine is to draw.
struct Shot {
  std::string name;
  Scene scene;
  Output output = Output::diffuse;
  Route route = Route::direct;
};

// Writes NAME.json, NAME.mask.png and, if glTF can express its lights, NAME.gltf. Returns the path of the first.
Path write_scene(const Path& folder, const std::string& probe, const Shot& shot, const std::vector<bool>& counts,
                 double png_exposure);
double read_png_exposure(const Path& folder, const std::string& probe, const std::string& frame);

// The surfaces that our own rasteriser found, so that judging needs no device.
void write_points(const Path& folder, const std::string& probe, const std::string& frame,
                  std::span<const VisiblePoint> points);
std::vector<VisiblePoint> read_points(const Path& folder, const std::string& probe, const std::string& frame,
                                      const Scene& scene);
// Throws unless these are what was exported. Other budgets restage point cases in another way.
void require_same_points(const Path& folder, const std::string& probe, const std::string& frame,
                         std::span<const VisiblePoint> points);

// The list of all scenes, and the probes and the release that they came from.
void write_index(const Path& folder, const std::vector<std::string>& probes, const std::vector<std::string>& scenes);
std::vector<std::string> read_exported_probes(const Path& folder);

}  // namespace lux::exchange
