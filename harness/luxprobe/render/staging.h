// From what a file holds, and what the user asks, to the scene that is rendered.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "luxprobe/gltf/gltf.h"

namespace lux {

inline constexpr int max_image_side = 16'384;

struct StagingOptions {
  std::optional<std::string> size;    // "WxH"; by default 1280 on the longer side, in the camera's own shape.
  std::optional<std::string> camera;  // A name or an index, or "auto" for a framing of everything.
  Model model = Model::physical;
  int samples = 64;
  std::vector<std::string> edits;
  std::optional<double> headlight_lux;
  bool emitters = false;
  bool shadows = false;
  bool multiple_scattering = false;  // On every material.
  std::optional<Path> environment;   // An equirectangular image.
  double environment_degrees = 0;    // Turns it about +Y, anticlockwise from above.
};

struct StagedScene {
  Scene scene;
  std::vector<std::string> light_names;  // One for each of the scene's lights.
  std::string view;                      // In words: which camera.
  std::vector<std::string> notes;        // For the user, each a line.
};

StagedScene stage(gltf::Contents contents, const StagingOptions& options);

// For a user's shader, which has only the diffuse and GGX lobes.
void remove_other_lobes(StagedScene& staged);

}  // namespace lux
