// The host library's ImageLoader, for every format that luxdiff reads.
#pragma once

#include <filesystem>

#include "luxprobe/model/light_image.h"

namespace lux {

// As in LightFiles(folder, read_light_image). Alpha is ignored.
LightImage read_light_image(const std::filesystem::path& file);

}  // namespace lux
