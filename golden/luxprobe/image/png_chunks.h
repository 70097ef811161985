// The container of a PNG (W3C, "Portable Network Graphics Specification", third edition): chunks and the header.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/image/decoder.h"

namespace lux::png {

struct Chunk {
  std::string_view type;
  std::string_view data;
};

// Takes the first chunk off `rest`, having checked its length and CRC.
Chunk take_chunk(std::string_view& rest);

// A chunk as a file holds it.
std::string make_chunk(std::string_view type, std::string_view data);

enum class ColorType : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

// All that stands before the pixels.
struct Header {
  int width = 0;
  int height = 0;
  unsigned depth = 0;  // Bits a sample.
  ColorType color_type = ColorType::grey;
  bool interlaced = false;
  bool animated = false;
  std::vector<std::array<std::uint8_t, 4>> palette;
  std::optional<std::array<std::uint16_t, 3>> transparent;  // The colour key; a grey one is repeated.
  ColorTags tags;
  std::optional<double> pixel_aspect;
  Orientation orientation = Orientation::top_left;

  unsigned samples() const;  // A pixel.
  std::size_t row_bytes(std::size_t pixels) const { return (pixels * samples() * depth + 7) / 8; }
};

// Walks a file once, front to back.
class Parser {
 public:
  explicit Parser(std::string_view file);

  const Header& header() const { return header_; }
  // The next piece of the zlib stream, which may be empty, or nothing after the last.
  std::optional<std::string_view> next_data();
  // Checks every chunk that is left.
  void finish();

 private:
  std::string_view rest_;
  Chunk next_;
  Header header_;
};

}  // namespace lux::png
