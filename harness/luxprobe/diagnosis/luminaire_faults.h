// What engines have done to a light's image or profile.
#pragma once

#include <span>
#include <string_view>

#include "luxprobe/model/light.h"

namespace lux::diagnosis {

struct LuminaireFault {
  std::string_view finding;
  Light (*as_shaded)(Light);
};

// Those that this light could suffer; none for a plain one.
std::span<const LuminaireFault> luminaire_faults(const Light& light);

}  // namespace lux::diagnosis
