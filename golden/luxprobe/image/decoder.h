// What each file format implements. ImageReader (read.h) chooses one, and adds the file's name to what it throws.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "luxprobe/image/image.h"

namespace lux {

class ImageDecoder {
 public:
  virtual ~ImageDecoder() = default;
  virtual void read_rows(std::size_t part, int first_row, int count, std::uint8_t* rows) = 0;
  virtual bool check_without_decoding() { return false; }

  std::vector<ImageLayout> parts;
};

std::unique_ptr<ImageDecoder> open_png(std::string_view bytes);
std::unique_ptr<ImageDecoder> open_exr(std::string_view bytes);
// JPEG, HDR, TGA and BMP; null for anything else.
std::unique_ptr<ImageDecoder> open_with_stb(std::string_view bytes);

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

[[noreturn]] void fail_truncated();
[[noreturn]] void fail_damaged(std::string_view how);

}  // namespace lux
