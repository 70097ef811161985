// Brings the rows of two images together, a strip at a time.
#pragma once

#include <functional>

#include "luxprobe/compare/pairing.h"

namespace lux::diff {

// Writes `count` rows of one part, from `first_row` on. It is asked for each row once, top to bottom.
using ReadRows = std::function<void(std::size_t part, int first_row, int count, std::uint8_t* rows)>;

struct Sources {
  ReadRows reference;
  ReadRows test;
};

inline std::size_t strip_count(int height, int strip_rows) {
  return static_cast<std::size_t>((height - 1) / strip_rows) + 1;
}

// Called from any thread, for strips in any order.
using VisitStrip = std::function<void(const RowPair& rows, int first_row, int count)>;

// Decodes both images at once and visits strips as they arrive, keeping only a few in memory.
void stream_strips(const PartPair& pair, const Sources& sources, int strip_rows, const VisitStrip& visit);

// Both images in memory, for what looks beyond a strip.
class LoadedPair {
 public:
  LoadedPair(const PartPair& pair, const Sources& sources, bool test_upside_down);

  const RowPair& rows() const { return rows_; }
  void visit_strips(int strip_rows, const VisitStrip& visit) const;

 private:
  int height_;
  PixelBuffer reference_;
  PixelBuffer test_;
  RowPair rows_;
};

}  // namespace lux::diff
