// From the host's doubles to the core's structs.
#pragma once

#include <functional>
#include <vector>

#include "luxprobe/model/fog.h"
#include "luxprobe/model/gpu_types.h"
#include "luxprobe/model/light.h"
#include "luxprobe/model/material.h"
#include "luxprobe/model/surface.h"

namespace lux {

// Normalises directions, and resolves lumens and the automatic range. All throw std::invalid_argument, naming the
// property, for a value that makes no sense.
gpu::LuxLight pack(const Light& light);
gpu::LuxSurface pack(const Surface& surface);
gpu::LuxMaterial pack(const Material& material);
gpu::LuxFog pack(const Fog& fog);

// Packs each item, or one member of each.
template <typename Items, typename Member = std::identity>
auto pack_each(const Items& items, Member member = {}) {
  std::vector<decltype(pack(std::invoke(member, items.front())))> packed;
  packed.reserve(items.size());
  for (const auto& item : items) packed.push_back(pack(std::invoke(member, item)));
  return packed;
}

}  // namespace lux
