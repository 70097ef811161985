// Light, for users of the host library.
#pragma once

#include "luxprobe/model/light.h"  // IWYU pragma: export
