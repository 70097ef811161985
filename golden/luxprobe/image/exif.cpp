#include "luxprobe/image/exif.h"

#include "luxprobe/image/big_endian.h"
#include "luxprobe/image/byte_reader.h"

namespace lux {
namespace {

struct FirstDirectory {
  std::string_view bytes;

  std::size_t number(std::size_t offset, std::size_t size) const {
    return bytes.starts_with("II") ? little_endian(bytes, offset, size) : big_endian(bytes, offset, size);
  }

  // Where its entry starts: the tag, a type, a count, and the value or its offset.
  std::optional<std::size_t> find(std::size_t tag) const {
    constexpr std::size_t entry_bytes = 12;
    const std::size_t start = number(4, 4);
    for (std::size_t i = 0; i < number(start, 2); ++i) {
      const std::size_t entry = start + 2 + i * entry_bytes;
      if (entry + entry_bytes <= bytes.size() && number(entry, 2) == tag) return entry;
    }
    return std::nullopt;
  }
};

}  // namespace

Orientation exif_orientation(std::string_view exif) {
  constexpr std::size_t orientation_tag = 0x112;
  constexpr std::size_t long_type = 4;
  const FirstDirectory directory{exif.starts_with(exif_label) ? exif.substr(exif_label.size()) : exif};
  const std::optional<std::size_t> entry = directory.find(orientation_tag);
  if (!entry) return Orientation::top_left;
  const std::size_t value = directory.number(*entry + 8, directory.number(*entry + 2, 2) == long_type ? 4 : 2);
  return value >= 1 && value <= 8 ? static_cast<Orientation>(value) : Orientation::top_left;
}

std::vector<std::size_t> further_picture_offsets(std::string_view index) {
  constexpr std::size_t pictures_tag = 0xB002;
  constexpr std::size_t picture_bytes = 16;  // Attributes, a size, an offset and two dependants.
  const FirstDirectory directory{index};
  std::vector<std::size_t> offsets;
  const std::optional<std::size_t> entry = directory.find(pictures_tag);
  if (!entry) return offsets;
  const std::size_t start = directory.number(*entry + 8, 4);
  const std::size_t end = std::min(start + directory.number(*entry + 4, 4), index.size());
  for (std::size_t at = start + picture_bytes; at + picture_bytes <= end; at += picture_bytes) {
    offsets.push_back(directory.number(at + 8, 4));
  }
  return offsets;
}

}  // namespace lux
