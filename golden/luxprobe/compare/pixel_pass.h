// Counts, measures and paints the differing pixels of one strip of rows.
#pragma once

#include "luxprobe/compare/comparison.h"
#include "luxprobe/compare/diff_picture.h"
#include "luxprobe/compare/left_out.h"
#include "luxprobe/compare/pixel_judge.h"
#include "luxprobe/compare/regions.h"

namespace lux::diff {

inline constexpr int strip_rows = cell_side;

struct Tally {
  std::uint64_t differing = 0;
  std::uint64_t excused = 0;
  std::uint64_t nans = 0;
  Errors errors;
  float largest_finite_error = 0;  // Of the differing pixels.
  std::optional<DifferingPixel> worst;

  // True if `later` has the worse pixel. Of equally bad ones, the earlier stays.
  bool add(const Tally& later);
};

struct Strip {
  Tally tally;
  std::vector<PixelBox> runs_of_cells;
};

class PixelPass {
 public:
  // `canvas` may be null.
  PixelPass(const PartPair& pair, const ImageTolerances& tolerances, const LeftOut& left_out, Canvas* canvas);

  // Any thread may call this. `rows` must be the whole images if the tolerances look at neighbours.
  Strip judge_strip(const RowPair& rows, int first_row, int count) const;

 private:
  Errors judge_row(const RowPair& rows, int y, std::span<std::uint8_t> states, float* errors) const;
  DifferingPixel describe_pixel(const RowPair& rows, int x, int y, double error) const;

  const PartPair& pair_;
  const ImageTolerances& tolerances_;
  const LeftOut& left_out_;
  Canvas* canvas_;
  PixelJudge judge_;
};

}  // namespace lux::diff
