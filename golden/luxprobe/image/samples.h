// From stored samples to numbers and colours.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "luxprobe/image/image.h"
#include "luxprobe/image/rgb_image.h"

namespace lux {

// The light that a picture stands for: to_linear_rgb, converted to Rec. 709 from layout.tags.primaries() by
// to_rec709_matrix, and multiplied by the file's whiteLuminance, so that it is in nits where the file says so. Colours
// outside Rec. 709 come out negative.
//
// Throws if the file leaves open which picture is meant, naming the candidates: it has several colour layers or parts,
// and not exactly one with plain R, G and B. Throws too if its colour space is known only by name.
RgbImage to_rec709_light(const Image& image);

// Linear values in the file's own primaries and unit, without alpha. Codes are decoded as sRGB, or by the gamma that
// the file states. The file's sample type is image.layout.type(). Throws if it has no colour channels.
RgbImage to_linear_rgb(const Image& image);

// RGBA interleaved, as a texture wants it: codes span 0 to 1, and no curve or tag is applied. Alpha is 1 if absent.
std::vector<float> to_rgba(const Image& image);

// The stored numbers of a channel, from pixel `x` on.
void load_samples(const ImageChannel& channel, const std::uint8_t* row, int x, std::span<double> samples);
void load_samples(const ImageChannel& channel, const std::uint8_t* row, int x, std::span<float> samples);

// The light that a code from 0 to 1 stands for, and back.
double code_to_light(const ColorTags& tags, double code);
double light_to_code(const ColorTags& tags, double light);

// Which of the channels are red, green and blue: R, G and B; or else Y, or a lone channel, for all three; or else the
// first layer's NAME.R, NAME.G and NAME.B. Each is empty if there is none.
using ColorChannels = std::array<std::optional<std::size_t>, 3>;
ColorChannels color_channels(const ImageLayout& layout);

// Reads rows as three planes of floats.
class ColorReader {
 public:
  // Each code from 0 to 1 is read as `of_code(code)`, and any other sample as itself times `scale`.
  ColorReader(const ImageLayout& layout, const std::function<double(double)>& of_code, double scale = 1);

  void read(const std::uint8_t* row, int x, std::size_t count, const std::array<float*, 3>& planes) const;

 private:
  std::array<std::optional<ImageChannel>, 3> channels_;
  bool luminance_chroma_ = false;  // Then the channels are RY, Y and BY.
  std::array<float, 3> luminance_weights_{};
  std::vector<float> codes_;
  float scale_;
};

}  // namespace lux
