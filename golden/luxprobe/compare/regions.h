// Groups differing pixels into boxes. A grid of cells each keeps the exact box of its own; touching cells are joined.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "luxprobe/image/image.h"

namespace lux::diff {

inline constexpr int cell_side = 16;

// Collects one row of cells.
class CellRow {
 public:
  // `states` is padded with zeros to a whole number of cells.
  void add(int y, std::span<const std::uint8_t> states);
  // The boxes of the runs of cells that hold something, left to right.
  std::vector<PixelBox> runs() const;

 private:
  struct Cell {
    std::uint64_t left_half = 0;  // The states of all its rows, ORed.
    std::uint64_t right_half = 0;
    int top = -1;
    int bottom = 0;
  };
  std::vector<Cell> cells_;
};

// Joins the runs of consecutive rows of cells. Largest first.
std::vector<PixelBox> join_regions(const std::vector<std::vector<PixelBox>>& rows);

}  // namespace lux::diff
