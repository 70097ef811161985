// The light of an environment that has an image, before the surface's f0 and the light's strength are applied.
#pragma once

#include "luxprobe/model/laws.h"
#include "luxprobe/reference/sky_cubature.h"

namespace lux::reference {

// One environment, as one surface sees it.
class Surroundings {
 public:
  // It aims for no less than 3e-4: a bound that holds for any image is far above the true error, and slow to lower.
  Surroundings(const Light& light, const Surface& surface, double relative_error);

  Rgb facing() const { return sky_.facing(); }

  // Illuminance over pi, in the first of each pair.
  SkyIntegral lambert(SkyDiffuse law) const;

  SkyIntegral reflected_by(const Response& response) const;

  // The GGX lobe as an ideal split sum has it (Karis 2013): its albedo, times the sky under a round blur.
  SkyIntegral split_sum(const Laws& laws) const;

 private:
  Basis axes_in(const Basis& basis) const;

  const Sky& sky_;
  Basis axes_;
  Surface surface_;
  SkyAim aim_;
};

}  // namespace lux::reference
