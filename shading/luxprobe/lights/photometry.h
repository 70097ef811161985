// What follows from a photometric profile.
#pragma once

#include <memory>

#include "luxprobe/lights/wireframe.h"
#include "luxprobe/model/profile.h"

namespace lux {

struct Photometry {
  double peak_candela = 0;
  double lumens = 0;  // The exact integral of its candela. The lumens that a file states are those of its bare lamps.
};
const Photometry& photometry_of(const std::shared_ptr<const Profile>& profile);

// Its photometric web: curves whose distance from the light is in proportion to the candela, and `size` at the peak.
Wireframe web_of(const Profile& profile, double size);

}  // namespace lux
