#include "luxprobe/image/read.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfTiledOutputFile.h>
#include <gmock/gmock.h>
#include <half.h>

#include <cmath>
#include <cstring>
#include <numeric>
#include <random>

#include "luxprobe/image/color.h"
#include "luxprobe/image/files_test.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

double sample(const Image& image, std::string_view channel, int x, int y) {
  double value = 0;
  load_samples(*image.layout.find(channel), image.row(y), x, std::span(&value, 1));
  return value;
}

TEST(Color, SrgbBytesAreTheNearestCodes) {
  EXPECT_NEAR(srgb_encode(0.18), 0.461356, 1e-6);
  for (int code = 0; code < 256; ++code) {
    EXPECT_EQ(srgb_byte(static_cast<float>(srgb_decode((code - 0.49) / 255))), code);
    EXPECT_EQ(srgb_byte(static_cast<float>(srgb_decode((code + 0.49) / 255))), code);
  }
}

TEST(Color, HeatGrowsSteadilyLighter) {
  const auto luminance = [](Rgb8 color) {
    return 0.2126 * srgb_decode(color[0] / 255.0) + 0.7152 * srgb_decode(color[1] / 255.0) +
           0.0722 * srgb_decode(color[2] / 255.0);
  };
  for (int i = 0; i < 32; ++i) EXPECT_LT(luminance(heat_color(i / 32.0)), luminance(heat_color((i + 1) / 32.0)));
  EXPECT_EQ(heat_color(NAN), not_finite_color);
}

TEST(Write, ExrKeepsEveryBitAndPngShowsThem) {
  const ScratchDir folder;
  const RgbImage image{2, 1, {0.09F, -1e-30F, 1e30F, 0, NAN, 0}};
  write_exr(folder / "a.exr", image);
  const RgbImage read = to_linear_rgb(read_image(folder / "a.exr"));
  EXPECT_THAT(read.values, testing::Pointwise(testing::NanSensitiveFloatNear(0), image.values));

  write_png(folder / "a.png", image, 2);
  const Image picture = read_image(folder / "a.png");
  EXPECT_THAT(to_rgba(picture), ElementsAre(118 / 255.0F, 0, 1, 1, 0, 1, 1, 1));
  EXPECT_NEAR(to_linear_rgb(picture).values[0], 0.18, 2e-3);
}

TEST(Write, OpenExrReadsBothCompressions) {
  const ScratchDir folder;
  std::minstd_rand random(1);
  RgbImage image{37, 35};  // Two whole chunks and a part.
  for (int i = 0; i < 3 * 37 * 35; ++i) image.values.push_back(static_cast<float>(random() % 1000));
  for (const ExrCompression compression : {ExrCompression::zip, ExrCompression::pxr24}) {
    write_exr(folder / "a.exr", image, compression);
    Imf::InputFile file((folder / "a.exr").c_str());
    std::vector<float> values(image.values.size());
    Imf::FrameBuffer frame;
    for (const std::size_t i : {0U, 1U, 2U}) {
      frame.insert(std::string(1, "RGB"[i]), Imf::Slice::Make(Imf::FLOAT, &values[i], file.header().dataWindow(), 12));
    }
    file.setFrameBuffer(frame);
    file.readPixels(0, image.height - 1);
    EXPECT_TRUE(values == image.values);
  }
}

TEST(Write, TheSamePixelsGiveTheSameBytesWhereverTheHeapLies) {
  const std::vector<std::uint8_t> pixels(64, 7);
  const std::string first = encode_png(8, 8, 1, pixels);
  std::vector<PixelBuffer> spacers;
  for (int i = 0; i < 1000; ++i) {
    spacers.emplace_back(70'000);
    ASSERT_EQ(encode_png(8, 8, 1, pixels), first) << i;
  }
}

TEST(Samples, EveryHalfBecomesItsValue) {
  std::vector<std::uint16_t> halves(65536);
  std::iota(halves.begin(), halves.end(), 0);
  std::vector<float> values(halves.size());
  load_samples({"Y", SampleType::half, 0, 2}, reinterpret_cast<const std::uint8_t*>(halves.data()), 0, values);
  for (const std::uint16_t bits : halves) {
    const Imath::half expected(Imath::half::FromBits, bits);
    ASSERT_TRUE(expected.isNan() ? std::isnan(values[bits]) : values[bits] == expected) << bits;
  }
}

// 22x70 at (-4,6). Z is a float, id an integer too large for a float, and C is stored for every second pixel and row.
struct ExrSample {
  static constexpr int width = 22;
  static constexpr int height = 70;

  ExrSample() {
    header.dataWindow() = {{-4, 6}, {-4 + width - 1, 6 + height - 1}};
    std::iota(depths.begin(), depths.end(), 0.0F);
    std::iota(ids.begin(), ids.end(), 0xF0000001);
    add("Z", Imf::FLOAT, depths.data(), 1);
    add("id", Imf::UINT, ids.data(), 1);
  }

  void add(const char* name, Imf::PixelType type, const void* values, int every) {
    header.channels().insert(name, Imf::Channel(type, every, every));
    frame.insert(name, Imf::Slice::Make(type, values, header.dataWindow(), 4, 4 * width, every, every));
  }

  std::string scan_lines(Imf::Compression compression) {
    header.compression() = compression;
    Imf::StdOSStream stream;
    {
      Imf::OutputFile file(stream, header);
      file.setFrameBuffer(frame);
      file.writePixels(height);
    }
    return stream.str();
  }

  std::string mip_mapped_tiles() {
    header.setTileDescription({8, 12, Imf::MIPMAP_LEVELS});
    Imf::StdOSStream stream;
    {
      Imf::TiledOutputFile file(stream, header);
      file.setFrameBuffer(frame);
      for (int level = 0; level < file.numLevels(); ++level) {
        file.writeTiles(0, file.numXTiles(level) - 1, 0, file.numYTiles(level) - 1, level);
      }
    }
    return stream.str();
  }

  // Strips of five rows straddle the blocks of every compression.
  static void expect_values(const std::string& file) {
    ImageReader reader(file, "a.exr");
    Image image{reader.parts()[0], PixelBuffer(reader.parts()[0].bytes())};
    for (int y = 0; y < height; y += 5) reader.read_rows(0, y, 5, const_cast<std::uint8_t*>(image.row(y)));
    EXPECT_EQ(image.layout.window, (PixelBox{-4, 6, width, height}));
    for (int i = 0; i < width * height; ++i) {
      ASSERT_EQ(sample(image, "Z", i % width, i / width), i);
      ASSERT_EQ(sample(image, "id", i % width, i / width), 4026531841.0 + i);
    }
  }

  Imf::Header header{width, height};
  Imf::FrameBuffer frame;
  std::array<float, width * height> depths{};
  std::array<std::uint32_t, width * height> ids{};
};

TEST(Exr, ReadsEveryCompressionAndRefusesTruncation) {
  for (int compression = 0; compression < Imf::NUM_COMPRESSION_METHODS; ++compression) {
    SCOPED_TRACE(compression);
    const std::string file = ExrSample().scan_lines(static_cast<Imf::Compression>(compression));
    ExrSample::expect_values(file);
    for (const std::size_t size : {std::size_t{50}, file.size() / 2, file.size() - 1}) {
      EXPECT_THAT(decode_error(file.substr(0, size)), HasSubstr("truncated"));
    }
  }
}

TEST(Exr, EachLevelIsAPart) {
  const std::string file = ExrSample().mip_mapped_tiles();
  ExrSample::expect_values(file);
  ImageReader reader(file, "a.exr");
  ASSERT_EQ(reader.parts().size(), 7);
  EXPECT_EQ(reader.parts()[1].name, "level 1,1");
  EXPECT_EQ(sample(reader.read_part(1), "Z", 10, 34), 34 * ExrSample::width + 10);
}

TEST(Exr, SubsampledChannelsCoverEveryPixel) {
  ExrSample exr;
  exr.add("C", Imf::FLOAT, exr.depths.data(), 2);
  const std::string file = exr.scan_lines(Imf::ZIP_COMPRESSION);
  ExrSample::expect_values(file);
  EXPECT_EQ(sample(decode_image(file, "a.exr"), "C", 21, 69), 34 * ExrSample::width + 10);
}

TEST(Exr, RefusesAHugeWindowBeforeAllocating) {
  std::string file = ExrSample().scan_lines(Imf::ZIP_COMPRESSION);
  const std::array<int, 4> window{0, 0, 99999, 99999};
  std::memcpy(&file[file.find("dataWindow") + sizeof "dataWindow" + sizeof "box2i" + 4], window.data(), sizeof window);
  EXPECT_THAT(decode_error(file), HasSubstr("100000x100000 is past the limit"));
}

TEST(Read, NamesWhatIsNoImage) {
  EXPECT_THAT(decode_error(""), HasSubstr("a.img: it is empty"));
  EXPECT_THAT(decode_error("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("git lfs pull"));
  EXPECT_THAT(decode_error("\x89PNG\n\x1A\n and so on"), HasSubstr("line endings"));
  EXPECT_THAT(decode_error("<html>Not found</html>"), HasSubstr("not a PNG"));
  EXPECT_THAT(error_of([] { read_image("no/such.png"); }), HasSubstr("no/such.png: No such file"));
}

}  // namespace
}  // namespace lux
