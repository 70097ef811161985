// What the tests of the formats share: files spelled out byte by byte, and what is read from them.
#pragma once

#include <gmock/gmock.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/testing/testing.h"

namespace lux {

// Each value as `size` bytes, least significant first.
inline std::string stored(std::size_t size, std::initializer_list<std::int64_t> values) {
  std::string bytes;
  for (const std::int64_t value : values) {
    for (std::size_t i = 0; i < size; ++i) bytes.push_back(static_cast<char>(value >> (8 * i)));
  }
  return bytes;
}

// The numbers of a part: pixel after pixel, top row first, in the order of its channels.
inline std::vector<double> numbers_in(std::string_view file, std::size_t part = 0) {
  const Image image = ImageReader(file, "a.img").read_part(part);
  std::vector<double> numbers;
  for (int y = 0; y < image.layout.height(); ++y) {
    for (int x = 0; x < image.layout.width(); ++x) {
      for (const ImageChannel& channel : image.layout.channels) {
        load_samples(channel, image.row(y), x, std::span(&numbers.emplace_back(), 1));
      }
    }
  }
  return numbers;
}

// The first channel of those.
inline std::vector<double> reds_in(std::string_view file) {
  const std::size_t channels = decode_image(file, "a.img").layout.channels.size();
  const std::vector<double> numbers = numbers_in(file);
  std::vector<double> reds;
  for (std::size_t i = 0; i < numbers.size(); i += channels) reds.push_back(numbers[i]);
  return reds;
}

inline ImageLayout layout_in(std::string_view file) { return decode_image(file, "a.img").layout; }

inline std::string decode_error(std::string_view file) {
  return error_of([&] { ImageReader(file, "a.img").check_by_decoding(); });
}

// Whatever a cut or a changed byte does, it must give an image or a message. The sanitizers watch for the rest.
inline void expect_cuts_are_refused(const std::string& file, std::size_t optional_bytes = 0) {
  for (std::size_t size = 0; size + optional_bytes < file.size(); ++size) {
    EXPECT_NE(decode_error(std::string(file, 0, size)), "") << size << " of " << file.size() << " bytes";
    std::string changed = file;
    changed[size] = static_cast<char>(changed[size] ^ (1 << size % 3));
    decode_error(changed);
  }
}

// A picture of 3 x 2 that is stored as 1 2 3 / 4 5 6, as it is shown for each Exif orientation from 1 to 8.
inline const std::vector<double> shown_by_orientation[] = {{1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
                                                           {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3},
                                                           {6, 3, 5, 2, 4, 1}, {3, 6, 2, 5, 1, 4}};

}  // namespace lux
