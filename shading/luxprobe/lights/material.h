// Material, for users of the host library.
#pragma once

#include "luxprobe/model/material.h"  // IWYU pragma: export
