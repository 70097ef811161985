#include "luxprobe/compare/resized.h"

#include <algorithm>

#include "luxprobe/compare/pixel_pass.h"

namespace lux::diff {
namespace {

// The rows stay as long as they are. Tags are left out, since they change no pixel of the picture.
void crop_to_overlap(ImageLayout& a, ImageLayout& b) {
  const PixelBox overlap{0, 0, std::min(a.width(), b.width()), std::min(a.height(), b.height())};
  for (ImageLayout* layout : {&a, &b}) {
    layout->window = layout->display_window = overlap;
    layout->tags.space.clear();
  }
}

Rows rows_of(const Image& image, bool upside_down) {
  const auto stride = static_cast<std::ptrdiff_t>(image.layout.row_bytes);
  return upside_down ? Rows{image.row(image.layout.height() - 1), -stride} : Rows{image.row(0), stride};
}

}  // namespace

std::string draw_resized(ImageReader& reference, ImageReader& test, ImageTolerances tolerances) {
  std::vector<ImageLayout> references = reference.parts();
  std::vector<ImageLayout> tests = test.parts();
  if (references.size() != tests.size()) return "";
  for (std::size_t i = 0; i < tests.size(); ++i) crop_to_overlap(references[i], tests[i]);
  tolerances.mask_file.clear();  // A mask and FLIP need images of one size.
  tolerances.mask.clear();
  tolerances.max_flip.reset();

  for (const PartPair& pair : pair_parts(references, tests, tolerances).pairs) {
    const ImageLayout& a = reference.parts()[pair.reference_part];
    const ImageLayout& b = test.parts()[pair.test_part];
    const int width = std::max(a.width(), b.width());
    const int height = std::max(a.height(), b.height());
    if (width == pair.width() && height == pair.height()) continue;
    if (std::int64_t{width} * height > max_image_pixels) return "";  // One is very wide, and the other very tall.

    const Image reference_image = reference.read_part(pair.reference_part);
    const Image test_image = test.read_part(pair.test_part);
    Canvas canvas(pair.reference, width, height);
    const LeftOut left_out(tolerances, pair.width(), pair.height());
    const RowPair rows{rows_of(reference_image, false), rows_of(test_image, tolerances.upside_down)};
    const PixelPass pass(pair, tolerances, left_out, &canvas);
    Tally tally;
    std::vector<std::vector<PixelBox>> runs_of_cells;
    for (int y = 0; y < pair.height(); y += strip_rows) {
      Strip strip = pass.judge_strip(rows, y, std::min(strip_rows, pair.height() - y));
      tally.add(strip.tally);
      runs_of_cells.push_back(std::move(strip.runs_of_cells));
    }
    return canvas.encode(tally.largest_finite_error, join_regions(runs_of_cells));
  }
  return "";
}

}  // namespace lux::diff
