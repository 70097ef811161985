// Lines up two files' parts and channels, so that equal values compare equal however they are stored.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/compare/tolerances.h"
#include "luxprobe/image/samples.h"

namespace lux::diff {

using Rgba = std::array<double, 4>;

// Reads one image's rows as the values that are compared.
class Side {
 public:
  // A channel whose step is 0 is not in the file, and is 1 everywhere.
  Side(ImageLayout layout, double scale, bool decode_to_light);

  const ImageLayout& layout() const { return layout_; }
  const ColorChannels& color() const { return color_; }
  std::optional<std::size_t> alpha() const { return alpha_; }
  double scale() const { return scale_; }
  // Whether values are codes from 0 to 1, and not light.
  bool is_encoded() const { return is_code(layout_.type()) && light_of_code_.empty(); }
  bool is_plain_rgba8() const { return plain_rgba8_; }

  void load(std::size_t channel, const std::uint8_t* row, int x, std::span<double> values) const;
  double value(std::size_t channel, const std::uint8_t* row, int x) const;
  // Absent colours are 0, and absent alpha 1.
  Rgba rgba(const std::uint8_t* row, int x) const;
  // As pixelmatch would see it: sRGB and alpha from 0 to 255, though not clamped. Light is opaque.
  Rgba displayed(const std::uint8_t* row, int x) const;

  // Its colours as values, or as light.
  ColorReader color_reader(bool as_light) const;

 private:
  ImageLayout layout_;
  double scale_;
  ColorChannels color_;
  std::optional<std::size_t> alpha_;
  std::vector<float> light_of_code_;
  bool plain_rgba8_;
};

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
