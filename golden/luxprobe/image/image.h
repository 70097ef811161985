// An image as its file stores it: every channel, at full depth. samples.h turns it into colours.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/image/pixel_buffer.h"

namespace lux {

// From coarse to fine. The first two are codes that span 0 to 1; the others are the values themselves.
enum class SampleType { code8, code16, half, float32, uint32 };

constexpr bool is_code(SampleType type) { return type <= SampleType::code16; }

constexpr std::size_t sample_bytes(SampleType type) {
  return type == SampleType::code8 ? 1 : type <= SampleType::half ? 2 : 4;
}

// The stored number that stands for 1.
constexpr double full_scale(SampleType type) {
  return type == SampleType::code8 ? 255 : type == SampleType::code16 ? 65535 : 1;
}

// Where a channel lies within each row: the sample of pixel x starts at byte offset + x * step.
struct ImageChannel {
  std::string name;
  SampleType type = SampleType::code8;
  std::size_t offset = 0;
  std::size_t step = 0;

  bool operator==(const ImageChannel&) const = default;
};

// x runs right and y down.
struct PixelBox {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const PixelBox&) const = default;
};

// CIE x and y of white, red, green and blue.
using Chromaticities = std::array<double, 8>;

inline constexpr Chromaticities rec709{0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06};  // sRGB's too.

// What a file says of its colours. Each is empty where it says nothing.
struct ColorTags {
  std::string space;            // "sRGB", or what identifies another profile.
  std::optional<double> gamma;  // code = light ^ gamma
  std::optional<Chromaticities> chromaticities;
  std::optional<double> white_luminance;                 // The nits of R = G = B = 1.
  std::optional<std::array<double, 2>> adopted_neutral;  // CIE x and y of what a viewer is to show as grey.

  // A space other than sRGB is known only by its name: it is neither converted, nor shown to agree with another.
  bool has_foreign_space() const { return !space.empty() && space != "sRGB"; }
  // Those that it declares, or else Rec. 709's.
  Chromaticities primaries() const { return space == "sRGB" ? rec709 : chromaticities.value_or(rec709); }
};

inline constexpr double srgb_gamma = 0.45455;  // As PNG files state it.

struct ImageLayout {
  std::string name;  // Tells the parts, pages and levels of one file apart; otherwise empty.
  PixelBox window;   // The stored pixels. Only an EXR's may start elsewhere than at 0,0.
  PixelBox display_window;
  std::vector<ImageChannel> channels;
  std::size_t row_bytes = 0;
  ColorTags tags;
  bool animated = false;               // The file has further frames, which are not read.
  bool premultiplied = false;          // Colour is stored multiplied by alpha.
  bool reduced = false;                // A mip level or a preview: a smaller copy of another part.
  std::optional<double> pixel_aspect;  // A pixel's width over its height, if the file states it.

  int width() const { return window.width; }
  int height() const { return window.height; }
  std::size_t pixels() const { return static_cast<std::size_t>(width()) * static_cast<std::size_t>(height()); }
  std::size_t bytes() const { return row_bytes * static_cast<std::size_t>(height()); }
  // Of the first channel. Codes and values never share an image.
  SampleType type() const { return channels.front().type; }
  const ImageChannel* find(std::string_view channel) const;
};

// `count` channels, interleaved, of which the first are named R, G, B and A. Every format but EXR is read into such
// rows, and codes of colour always as RGBA.
ImageLayout interleaved_layout(int width, int height, SampleType type, std::size_t count = 4);

inline constexpr std::int64_t max_image_pixels = 1 << 28;

// Throws past the limits: 2^28 pixels (16384 x 16384), 2^20 on a side.
void require_supported_size(std::int64_t width, std::int64_t height);

struct Image {
  ImageLayout layout;
  PixelBuffer rows;                      // Top row first.
  std::vector<ImageLayout> other_parts;  // What else its file holds, where read_image chose among several.

  const std::uint8_t* row(int y) const { return rows.data() + static_cast<std::size_t>(y) * layout.row_bytes; }
};

}  // namespace lux
