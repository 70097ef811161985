// For this library's own sources only.
#pragma once

#include "luxprobe/model/profile.h"

namespace lux {

// From the horizontal angles that a file lists to all that they stand for. Throws if they follow no known pattern.
Profile unfolded(const Profile& listed);

}  // namespace lux
