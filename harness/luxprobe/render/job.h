// All that `luxprobe render` does.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/gltf/gltf.h"
#include "luxprobe/render/staging.h"
#include "luxprobe/vulkan/device_options.h"
#include "luxprobe/vulkan/shading.h"

namespace lux {

struct RenderJob {
  Path file;
  gltf::Options loading;
  StagingOptions staging;
  DeviceOptions device;
  std::optional<UserShader> shader;
  Budgets budgets;  // Its laws count for `shader`, `reference` and `against`. The core has its own.

  int supersampling = 1;
  std::optional<double> exposure;
  std::optional<int> slots;
  bool gizmos = false;
  bool illuminance = false;
  bool shows_environment = true;
  std::optional<double> fog_extinction;  // Per metre.
  double fog_anisotropy = 0;

  bool reference = false;       // The reference draws the picture.
  std::optional<Path> against;  // An engine's picture to judge. If it holds codes, they are of nits x `exposure`.
  bool verify = false;
  int verify_pixels = 8192;
  int seed = 1;
  std::vector<std::string> command_line;  // For the report, as is the next.
  std::string shader_name;
};

// Takes the folder, and only then calls `complete_job` to read the shader and the budgets, so that a fault in them
// leaves no earlier verdict. Writes the images, says on stdout what was and was not rendered, and returns the exit
// code.
int run_render_job(RenderJob job, const Path& out_dir, const std::function<void(RenderJob&)>& complete_job);

}  // namespace lux
