// luxprobe's own shaders, as the build embeds them: their many variants come to 10 MB unpacked.
#pragma once

#include <cstddef>
#include <string_view>

namespace lux::embedded {

struct PackedSpirv {
  std::string_view zstd;  // Empty if there is no such shader.
  std::size_t unpacked_bytes = 0;
};

}  // namespace lux::embedded
