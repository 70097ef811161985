// A TIFF in memory, opened by libtiff. Every function throws where libtiff fails.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

struct tiff;  // NOLINT(readability-identifier-naming): libtiff's name.

namespace lux {

class TiffFile {
 public:
  explicit TiffFile(std::string_view bytes);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  // The offsets of all its images: each page, and after it those that hang from it, such as the levels of a pyramid.
  std::vector<std::uint64_t> directories();
  // Makes one of them the image that the functions below read. YCbCr in JPEG is read as RGB from then on.
  void select(std::uint64_t directory);

  // As TIFFGetField, whose manual gives each tag's types. False, with the values untouched, if the tag is absent.
  template <typename... Values>
  bool get(std::uint32_t tag, Values&... values) const {
    return get_field_(handle_.get(), tag, &values...) != 0;
  }
  template <typename Value>
  Value value_or(std::uint32_t tag, Value value) const {
    get(tag, value);
    return value;
  }

  bool is_tiled() const;
  // Fills `samples` from a strip or a tile.
  void read_block(std::uint32_t index, std::span<std::uint8_t> samples);

  // What libtiff's callbacks share.
  struct Stream {
    std::string_view bytes;
    std::uint64_t position = 0;
    bool ran_out = false;
    std::string complaint;  // The last error or warning.
  };

 private:
  void require(bool succeeded) const;

  Stream stream_;
  int (*get_field_)(tiff*, std::uint32_t, ...);
  std::unique_ptr<tiff, void (*)(tiff*)> handle_;
};

}  // namespace lux
