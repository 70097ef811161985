// Lights with an image or a profile, which gives them an orientation that their type may lack.
#pragma once

#include "luxprobe/model/light.h"

namespace lux {

inline bool is_textured(const Light& light) { return light.image && is_flat(light.type); }
inline bool has_profile(const Light& light) { return light.profile && is_punctual(light.type); }
inline bool is_luminaire(const Light& light) { return is_textured(light) || has_profile(light); }

inline LightTraits::Properties properties_of(const Light& light) {
  LightTraits::Properties has = traits_of(light.type).has;
  if (is_luminaire(light)) has.direction = has.right = true;
  return has;
}

}  // namespace lux
