#include "luxprobe/sheet/sheet.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "luxprobe/image/read.h"
#include "luxprobe/image/write.h"
#include "luxprobe/sheet/page_layout.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

class Sheet : public testing::Test {
 protected:
  // Its pictures are one colour each: {id, 1, 200} rendered, {id, 2, 200} the reference and {id, 3, 200} the error.
  void add_frame(const std::string& name, std::uint8_t id) {
    const auto picture = [&](std::uint8_t kind) {
      std::vector<std::uint8_t> pixels;
      for (int i = 0; i < 96 * 64; ++i) pixels.insert(pixels.end(), {id, kind, 200});
      const std::string file = kind == 1 ? fmt::format("wall/{}.png", name) : fmt::format("wall/{}.{}.png", name, kind);
      folder.write(file, encode_png(96, 64, 3, pixels));
      return ImageFiles{file};
    };
    probe.frames.push_back({name, 96, 64, 1, picture(1), picture(2), picture(3)});
  }

  // The box around each colour of the sheet.
  std::map<Rgb8, PixelBox> drawn() {
    write_sheet(folder.path(), probe);
    const Image image = read_image(folder / probe.sheet);
    std::map<Rgb8, PixelBox> boxes;
    for (int y = 0; y < image.layout.height(); ++y) {
      const std::uint8_t* pixel = image.row(y);
      for (int x = 0; x < image.layout.width(); ++x, pixel += 4) {
        if (pixel[2] != 200 && pixel[0] != 255) continue;
        PixelBox& box = boxes.try_emplace({pixel[0], pixel[1], pixel[2]}, PixelBox{x, y}).first->second;
        box.width = std::max(box.width, x - box.x + 1);
        box.height = y - box.y + 1;
      }
    }
    return boxes;
  }

  ScratchDir folder;
  ProbeResult probe{.name = "wall"};
};

TEST_F(Sheet, HasTheWorstFailureFirstEnlargedAndItsWorstPixelMarked) {
  for (std::uint8_t id = 0; id < 4; ++id) add_frame(fmt::format("frame_{}", id), id);
  probe.checks = {{.name = "off", .measured = 2, .limit = 1, .frames = {"frame_1"}},
                  {.name = "far off", .measured = 9, .limit = 1, .worst_pixel = WorstPixel{"frame_3", 10, 20}}};
  auto boxes = drawn();
  EXPECT_EQ(probe.sheet, "wall/summary.png");
  const auto box_of = [&](std::uint8_t id, std::uint8_t kind) { return boxes[{id, kind, 200}]; };
  const PixelBox worst = box_of(3, 1);
  EXPECT_EQ(std::tuple(worst.width, worst.height, box_of(1, 1).width, box_of(0, 3).width),
            std::tuple(384, 256, 384, 192));
  EXPECT_TRUE(worst.y < box_of(1, 1).y && box_of(1, 1).y < box_of(0, 1).y && box_of(0, 1).y == box_of(2, 1).y);
  EXPECT_TRUE(worst.x < box_of(3, 2).x && box_of(3, 2).x < box_of(3, 3).x && box_of(3, 3).y == worst.y);
  const PixelBox mark = boxes[sheet_color::mark];
  EXPECT_EQ(std::pair(mark.x + 8 - worst.x, mark.y + 8 - worst.y), std::pair(42, 82));
}

TEST_F(Sheet, StaysShortWhateverTheProbeHoldsAndOverwritesNoFrame) {
  add_frame("summary", 0);
  probe.frames.resize(500, probe.frames[0]);
  probe.frames[1].reference.picture = "wall/absent.png";
  probe.message = std::string(100'000, '\xE2') + "\n\n";
  EXPECT_LT((drawn()[{0, 1, 200}].height), 2500);
  EXPECT_EQ(read_image(folder / "wall/summary.png").layout.width(), 96);
}

TEST(Lettering, GivesEachLetterOneCellHoweverManyBytesItHas) {
  EXPECT_EQ(Drawing::text_width("a±…", 2), Drawing::text_width("abc", 2));
  Drawing drawing(28, 24);
  drawing.text(0, 2, " █", 2, ink_white);
  EXPECT_EQ(std::pair(drawing.at(7, 12), drawing.at(21, 12)), std::pair(ink_black, ink_white));
}

}  // namespace
}  // namespace lux
