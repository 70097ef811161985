#include "luxprobe/compare/regions.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "luxprobe/compare/pixel_judge.h"

namespace lux::diff {
namespace {

PixelBox around(const PixelBox& a, const PixelBox& b) {
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.x + a.width, b.x + b.width) - x, std::max(a.y + a.height, b.y + b.height) - y};
}

int first_cell(const PixelBox& box) { return box.x / cell_side; }
int last_cell(const PixelBox& box) { return (box.x + box.width - 1) / cell_side; }

}  // namespace

void CellRow::add(int y, std::span<const std::uint8_t> states) {
  constexpr std::uint64_t differs = 0x0101010101010101U * state::differs;
  cells_.resize(states.size() / cell_side);
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    std::uint64_t halves[2];
    std::memcpy(halves, &states[i * cell_side], cell_side);
    if (((halves[0] | halves[1]) & differs) == 0) continue;
    Cell& cell = cells_[i];
    cell = {cell.left_half | (halves[0] & differs), cell.right_half | (halves[1] & differs),
            cell.top < 0 ? y : cell.top, y};
  }
}

std::vector<PixelBox> CellRow::runs() const {
  std::vector<PixelBox> boxes;
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const auto& [left, right, top, bottom] = cells_[i];
    if (top < 0) continue;
    const int before = (left != 0 ? std::countr_zero(left) : 64 + std::countr_zero(right)) / 8;
    const int after = (right != 0 ? std::countl_zero(right) : 64 + std::countl_zero(left)) / 8;
    const PixelBox box{static_cast<int>(i) * cell_side + before, top, cell_side - before - after, bottom - top + 1};
    if (i > 0 && cells_[i - 1].top >= 0) {
      boxes.back() = around(boxes.back(), box);
    } else {
      boxes.push_back(box);
    }
  }
  return boxes;
}

std::vector<PixelBox> join_regions(const std::vector<std::vector<PixelBox>>& rows) {
  // Union-find over the runs; a root's box covers its whole region.
  std::vector<PixelBox> boxes;
  std::vector<std::size_t> parents;
  const auto root = [&](std::size_t run) {
    while (parents[run] != run) run = parents[run] = parents[parents[run]];
    return run;
  };
  std::span<const PixelBox> above;
  for (const std::vector<PixelBox>& row : rows) {
    const std::size_t first_above = boxes.size() - above.size();
    std::size_t start = 0;
    for (const PixelBox& run : row) {
      const std::size_t own = boxes.size();
      boxes.push_back(run);
      parents.push_back(own);
      while (start < above.size() && last_cell(above[start]) + 1 < first_cell(run)) ++start;
      for (std::size_t i = start; i < above.size() && first_cell(above[i]) <= last_cell(run) + 1; ++i) {
        const std::size_t other = root(first_above + i);
        boxes[own] = around(boxes[own], boxes[other]);
        parents[other] = own;
      }
    }
    above = row;
  }

  std::vector<PixelBox> regions;
  for (std::size_t run = 0; run < boxes.size(); ++run) {
    if (parents[run] == run) regions.push_back(boxes[run]);
  }
  std::ranges::sort(regions, {}, [](const PixelBox& box) { return std::array{-box.width * box.height, box.y, box.x}; });
  return regions;
}

}  // namespace lux::diff
