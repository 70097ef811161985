// Images in: PNG, OpenEXR, JPEG, WebP, TIFF, Radiance HDR, Netpbm (with PAM and PFM), TGA and BMP, told apart by their
// content and turned upright. Every function throws a message that names the file and what is wrong with it.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/base/files.h"
#include "luxprobe/image/image.h"

namespace lux {

// The image; of several parts, the first with plain R, G and B, or else the first with any colour. For its colours, see
// to_rec709_light, to_linear_rgb and to_rgba in samples.h.
Image read_image(const Path& file);

// The same from memory. `origin` names the bytes in messages.
Image decode_image(std::string_view bytes, const std::string& origin);

class ImageDecoder;

// Reads a few rows at a time, so that a large image need never be in memory. `bytes` must outlive it.
class ImageReader {
 public:
  ImageReader(std::string_view bytes, std::string origin);
  ~ImageReader();

  // One, unless the file has several parts, pages or levels.
  const std::vector<ImageLayout>& parts() const;

  // Each row is read once, top to bottom. The last row of a PNG also checks the rest of the file.
  void read_rows(std::size_t part, int first_row, int count, std::uint8_t* rows);
  Image read_part(std::size_t part);

  // Instead of reading: checks the file's structure and checksums. False if the format has no such check.
  bool check_without_decoding();
  // Instead of reading: decodes everything and keeps nothing.
  void check_by_decoding();

 private:
  std::string origin_;
  std::unique_ptr<ImageDecoder> decoder_;
};

}  // namespace lux
