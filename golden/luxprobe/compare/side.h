// One of the two images of a comparison.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "luxprobe/image/samples.h"

namespace lux::diff {

using Rgba = std::array<double, 4>;

// What an image's colours go through, so that they can be held against the other's.
struct Conversion {
  bool to_light = false;              // Codes are decoded, since the other holds floats.
  std::optional<ImageChannel> alpha;  // They come out premultiplied by this channel, as the other's are stored.
  double steps = 0;                   // Between two images of codes, the product is rounded to one of so many.
};

// As ColorReader::read.
using ReadColors =
    std::function<void(const std::uint8_t* row, int x, std::size_t count, const std::array<float*, 3>& planes)>;

// Reads one image's rows as the values that are compared.
class Side {
 public:
  // A channel whose step is 0 is not in the file, and is 1 everywhere.
  Side(ImageLayout layout, double scale, Conversion conversion);

  const ImageLayout& layout() const { return layout_; }
  const ColorChannels& color() const { return color_; }
  std::optional<std::size_t> alpha() const { return alpha_; }
  double scale() const { return scale_; }
  // Whether values are codes from 0 to 1, and not light.
  bool is_encoded() const { return is_code(layout_.type()) && light_of_code_.empty(); }
  bool is_plain_rgba8() const { return plain_rgba8_; }
  bool is_weighed_by_alpha() const { return conversion_.alpha.has_value(); }

  void load(std::size_t channel, const std::uint8_t* row, int x, std::span<double> values) const;
  double value(std::size_t channel, const std::uint8_t* row, int x) const;
  // Absent colours are 0, and absent alpha 1.
  Rgba rgba(const std::uint8_t* row, int x) const;
  // As pixelmatch would see it: sRGB and alpha from 0 to 255, though not clamped. Light is opaque.
  Rgba displayed(const std::uint8_t* row, int x) const;

  // The alpha that the conversion multiplies a pixel by, or else 1.
  double coverage(const std::uint8_t* row, int x) const;
  // The code, from 0 to 1, that this image would store for a compared value of light.
  double code_of(double light, double coverage) const;

  // Its colours as values, or as light. The side must outlive it.
  ReadColors color_reader(bool as_light) const;

 private:
  double premultiplied(double stored, double alpha) const;

  ImageLayout layout_;
  double scale_;
  Conversion conversion_;
  ColorChannels color_;
  std::optional<std::size_t> alpha_;
  std::vector<float> light_of_code_;
  bool plain_rgba8_;
};

}  // namespace lux::diff
