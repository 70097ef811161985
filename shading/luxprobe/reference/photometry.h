// What a measured lamp sends each way.
#pragma once

#include "luxprobe/model/light.h"

namespace lux::reference {

// The profile's own candela along a unit direction that leaves the light.
double profile_candela(const Light& light, const Vec3& leaving);

struct ProfileTotals {
  double peak_candela = 0;
  double lumens = 0;
};
const ProfileTotals& totals_of(const std::shared_ptr<const Profile>& profile);

}  // namespace lux::reference
