#pragma once

#include <string>
#include <vector>

#include "luxprobe/render/staging.h"
#include "luxprobe/vulkan/gpu.h"

namespace lux {

struct DroppedLights {
  std::vector<Light> lights;
  std::vector<std::string> names;
};

// Takes out of the scene the lights that would find no slot, ranked by what they can add to the surfaces in view.
DroppedLights keep_to_slots(Gpu& gpu, StagedScene& staged, std::size_t slots);

}  // namespace lux
