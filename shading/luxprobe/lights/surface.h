// Surface, Lighting and Case, for users of the host library.
#pragma once

#include "luxprobe/model/surface.h"  // IWYU pragma: export
