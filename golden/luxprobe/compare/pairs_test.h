// Makes the images that the tests of this folder compare.
#pragma once

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <gmock/gmock.h>
#include <half.h>

#include <map>

#include "luxprobe/compare/comparison.h"
#include "luxprobe/image/decoder.h"
#include "luxprobe/image/png_chunks.h"
#include "luxprobe/image/write.h"
#include "luxprobe/testing/testing.h"

namespace lux {

using Color = std::array<int, 4>;
using Paint = std::function<Color(int x, int y)>;

inline Paint flat(Color color) {
  return [color](int /*x*/, int /*y*/) { return color; };
}

inline Paint grey(int code) { return flat({code, code, code, 255}); }

inline Paint with_box(const Paint& paint, PixelBox box, Color color) {
  return [=](int x, int y) {
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height ? color : paint(x, y);
  };
}

inline Color noise(int x, int y) {
  const unsigned bits =
      (static_cast<unsigned>(x * 977 + y * y * 131) ^ 0x5BD1U) * static_cast<unsigned>(x + 7 * y + 99) * 2654435761U;
  return {static_cast<int>(bits >> 24), static_cast<int>(bits >> 16 & 255), static_cast<int>(bits >> 8 & 255), 255};
}

inline RgbImage light(float value) { return {16, 16, std::vector<float>(3 * 16 * 16, value)}; }

inline RgbImage with_sample(RgbImage image, float value) {
  image.values[3 * (16 * 2 + 5) + 1] = value;  // Green at 5,2.
  return image;
}

inline bool agree(float reference, float test, const ImageTolerances& tolerances) {
  return compare_images(light(reference), with_sample(light(reference), test), tolerances).same();
}

class Compare : public testing::Test {
 protected:
  // At 16 bits, each code is repeated in both bytes, plus `low_byte`.
  Path png(const Paint& paint, int depth = 8, const std::string& chunks = "", int low_byte = 0) {
    std::vector<std::uint8_t> rows;
    for (int y = 0; y < height; ++y) {
      rows.push_back(0);
      for (int x = 0; x < width; ++x) {
        for (const int code : paint(x, y)) {
          rows.push_back(static_cast<std::uint8_t>(code));
          if (depth == 16) rows.push_back(static_cast<std::uint8_t>(code == 255 ? code : code + low_byte));
        }
      }
    }
    const auto byte = [](int value) { return static_cast<char>(value); };
    const std::string header{
        0, 0, byte(width >> 8), byte(width), 0, 0, byte(height >> 8), byte(height), byte(depth), 6, 0, 0, 0};
    return folder.write(std::to_string(++files), std::string(png_signature) + png::make_chunk("IHDR", header) + chunks +
                                                     png::make_chunk("IDAT", zlib_compress(rows)) +
                                                     png::make_chunk("IEND", ""));
  }

  // Flat parts of halves, each a value for each channel.
  Path exr(const std::vector<std::map<std::string, float>>& parts, int left = 0, int top = 0) {
    std::vector<Imf::Header> headers;
    for (const auto& channels : parts) {
      Imf::Header& header =
          headers.emplace_back(width, height, Imath::Box2i({left, top}, {left + width - 1, top + height - 1}));
      header.setName("part" + std::to_string(headers.size()));
      header.setType(Imf::SCANLINEIMAGE);
      if (add_attributes) add_attributes(header);
      for (const auto& [name, value] : channels) header.channels().insert(name, Imf::Channel(Imf::HALF));
    }
    Path file = folder / std::to_string(++files);
    Imf::MultiPartOutputFile output(file.c_str(), headers.data(), static_cast<int>(headers.size()));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      std::map<std::string, std::vector<Imath::half>> rows;
      Imf::FrameBuffer frame;
      for (const auto& [name, value] : parts[i]) {
        rows[name].assign(static_cast<std::size_t>(left) + static_cast<std::size_t>(width), value);
        frame.insert(name, Imf::Slice(Imf::HALF, reinterpret_cast<char*>(rows[name].data()), sizeof(Imath::half), 0));
      }
      Imf::OutputPart part(output, static_cast<int>(i));
      part.setFrameBuffer(frame);
      part.writePixels(height);
    }
    return file;
  }

  // 8-bit files take a quick path and 16-bit files the general one, so every case runs through both.
  ImageComparison compare(const Paint& reference, const Paint& test, const ImageTolerances& tolerances = {}) {
    ImageComparison quick = compare_files(png(reference), png(test), tolerances);
    const ImageComparison general = compare_files(png(reference), png(test, 16), tolerances);
    EXPECT_EQ(quick.same(), general.same());
    EXPECT_EQ(quick.differing_pixels, general.differing_pixels);
    EXPECT_EQ(quick.excused_pixels, general.excused_pixels);
    EXPECT_EQ(quick.regions, general.regions);
    EXPECT_NEAR(quick.rmse, general.rmse, 1e-12);
    return quick;
  }

  ScratchDir folder;
  std::function<void(Imf::Header&)> add_attributes;
  int files = 0;
  int width = 50;
  int height = 40;
};

}  // namespace lux
