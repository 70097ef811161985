// What each file format implements. ImageReader (read.h) chooses one, and adds the file's name to what it throws.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "luxprobe/image/image.h"

namespace lux {

// Where the first stored row and the first stored column lie in the picture. The numbers are TIFF's and Exif's.
enum class Orientation {
  top_left = 1,
  top_right,
  bottom_right,
  bottom_left,
  left_top,
  right_top,
  right_bottom,
  left_bottom
};

class ImageDecoder {
 public:
  virtual ~ImageDecoder() = default;
  virtual void read_rows(std::size_t part, int first_row, int count, std::uint8_t* rows) = 0;
  virtual bool check_without_decoding() { return false; }

  std::vector<ImageLayout> parts;
  std::vector<Orientation> orientations;  // One for each part, or none if the rows come upright.
};

std::unique_ptr<ImageDecoder> open_bmp(std::string_view bytes);
std::unique_ptr<ImageDecoder> open_exr(std::string_view bytes);
std::unique_ptr<ImageDecoder> open_jpeg(std::string_view bytes);
std::unique_ptr<ImageDecoder> open_png(std::string_view bytes);
std::unique_ptr<ImageDecoder> open_pnm(std::string_view bytes);  // PAM and PFM too.
std::unique_ptr<ImageDecoder> open_radiance(std::string_view bytes);
std::unique_ptr<ImageDecoder> open_tga(std::string_view bytes);
std::unique_ptr<ImageDecoder> open_tiff(std::string_view bytes);
std::unique_ptr<ImageDecoder> open_webp(std::string_view bytes);

// These formats have a short signature or none, so that their headers must tell them from other files.
bool starts_as_bmp(std::string_view bytes);
bool starts_as_pnm(std::string_view bytes);
bool starts_as_tga(std::string_view bytes);

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";

// A part that is decoded all at once, into rows in the order of the file. Its channels are interleaved.
struct StoredPart {
  ImageLayout layout;
  std::function<void(std::uint8_t* rows)> decode;
  Orientation orientation = Orientation::top_left;
};

// Gives the parts upright.
std::unique_ptr<ImageDecoder> whole_part_decoder(std::vector<StoredPart> parts);

// Turns each part of `decoder` upright, if any needs it.
std::unique_ptr<ImageDecoder> turned_upright(std::unique_ptr<ImageDecoder> decoder);

// A file may hold so many pages or images.
inline constexpr std::size_t max_parts = 10'000;

// Names the parts "NOUN 1", "NOUN 2" and so on, if there are several.
std::string part_name(std::string_view noun, std::size_t index, std::size_t count);
void require_supported_count(std::size_t parts);

[[noreturn]] void fail_truncated();
[[noreturn]] void fail_damaged(std::string_view how);
// Of a sound file. `what` is such as "a CMYK TIFF".
[[noreturn]] void fail_unsupported(std::string_view what);

}  // namespace lux
