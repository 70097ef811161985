// Lines up two files' parts and channels, so that equal values compare equal however they are stored.
#pragma once

#include <string>
#include <vector>

#include "luxprobe/compare/side.h"
#include "luxprobe/compare/tolerances.h"

namespace lux::diff {

// Both sides have the same size, and the same channel names in the same order.
struct PartPair {
  std::size_t reference_part = 0;
  std::size_t test_part = 0;
  Side reference;
  Side test;

  int width() const { return reference.layout().width(); }
  int height() const { return reference.layout().height(); }
};

struct Pairing {
  std::vector<PartPair> pairs;  // Empty if the layouts mismatch.
  std::vector<std::string> mismatches;
};

Pairing pair_parts(const std::vector<ImageLayout>& reference, const std::vector<ImageLayout>& test,
                   const ImageTolerances& tolerances);

// Rows of an image, or of a strip of one.
struct Rows {
  const std::uint8_t* first = nullptr;
  std::ptrdiff_t stride = 0;
  int first_y = 0;

  const std::uint8_t* operator[](int y) const { return first + (y - first_y) * stride; }
};

struct RowPair {
  Rows reference;
  Rows test;
};

}  // namespace lux::diff
