// Fog, for users of the host library.
#pragma once

#include "luxprobe/model/fog.h"  // IWYU pragma: export
