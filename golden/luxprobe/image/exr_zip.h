// The chunks of a ZIP or ZIPS EXR, the usual kind, through ISA-L. OpenEXR takes three times as long or more with zlib.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/image/inflater.h"

namespace lux {

inline constexpr int exr_zip_rows = 16;  // In a chunk of ZIP. One of ZIPS has a single row.

// `rows` are in OpenEXR's order: for each row, the samples of one channel and then those of the next.
std::string zip_exr_chunk(std::span<const std::uint8_t> rows);

class ExrUnzipper {
 public:
  // `rows` has the chunk's exact size when unpacked.
  void unpack(std::string_view chunk, std::span<std::uint8_t> rows);

 private:
  Inflater inflater_;
  std::vector<std::uint8_t> deltas_;
};

}  // namespace lux
