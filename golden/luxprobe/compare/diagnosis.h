// Names the cause of a difference that has a simple form.
#pragma once

#include <string>
#include <vector>

#include "luxprobe/compare/left_out.h"
#include "luxprobe/compare/pairing.h"

namespace lux::diff {

// A few rows of both images, kept as they stream by. They come in adjacent pairs, to show a shift, and are placed
// symmetrically, to show a flip.
class Specimen {
 public:
  explicit Specimen(const PartPair& pair);

  // Different threads may offer different rows.
  void keep(const RowPair& rows, int first_row, int count);

  // Empty if no simple change turns the reference into the test.
  std::string likely_cause(const LeftOut& left_out) const;

 private:
  std::uint8_t* reference_row(std::size_t index) const;
  std::uint8_t* test_row(std::size_t index) const;

  const PartPair& pair_;
  std::vector<int> ys_;
  PixelBuffer rows_;
};

}  // namespace lux::diff
