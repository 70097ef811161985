// luxprobe render --reference, and --against on pictures that are right and wrong in known ways.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/base/process.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// A glossy floor, seen from above under two lamps that lie off its axes.
constexpr const char* lit_floor = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2, 3]}],
  "nodes": [{"mesh": 0, "translation": [-5, -5, 0], "scale": [20, 20, 1]}, {"camera": 0, "translation": [0, 0, 3]},
    {"name": "Lamp", "translation": [0.5, 0.4, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}},
    {"name": "Candle", "translation": [-0.9, -0.2, 0.5], "extensions": {"KHR_lights_punctual": {"light": 1}}}],
  "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 2}, {"type": "point", "intensity": 0.2}]}},
  "cameras": [{"type": "perspective", "perspective": {"yfov": 0.7, "znear": 1}}],
  "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.4}}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

class Against : public testing::Test {
 protected:
  static constexpr int width = 65;
  static constexpr int height = 49;
  static std::size_t red_of(int x, int y) {
    return 3 * (static_cast<std::size_t>(y) * width + static_cast<std::size_t>(x));
  }

  ProcessResult render(const char* out, std::vector<std::string> words) const {
    words.insert(words.begin(), {"render", scene.string(), (folder / out).string()});
    return run_process(built_program("luxprobe"), words);
  }

  RgbImage picture(std::vector<std::string> words = {}) const {
    words.insert(words.end(), {"--size", "65x49"});
    const ProcessResult result = render("picture", words);
    EXPECT_EQ(result.exit_code, 0) << result.err;
    return to_linear_rgb(read_image(folder / "picture/render.exr"));
  }

  ProcessResult judge(const RgbImage& image, std::vector<std::string> words = {}) const {
    write_exr(folder / "engine.exr", image);
    words.insert(words.end(), {"--against", (folder / "engine.exr").string(), "--verify-pixels", "256"});
    return render("verdict", words);
  }

  void expect_failure(const RgbImage& image, const std::string& words) const {
    const ProcessResult result = judge(image);
    EXPECT_EQ(result.exit_code, 1) << result.err;
    EXPECT_THAT(result.out, HasSubstr(words));
  }

  ScratchDir folder;
  const Path scene = folder.write("scene.gltf", lit_floor);
};

TEST_F(Against, TheReferenceDrawsWhatTheSpecificationGives) {
  // Straight below the eye and a lamp of 2 cd at 1 m: (0.96 / pi + 0.04 / (4 pi 0.4^4)) x 2 lux.
  const std::vector<std::string> overhead{"--set", "Lamp.position=0,0,1", "--set", "Candle.intensity=0", "--reference"};
  EXPECT_NEAR(picture(overhead).values[red_of(32, 24)], 0.859835, 1e-5);
}

TEST_F(Against, PassesTheCoreAndTheReferenceUnderPointsAndPanels) {
  EXPECT_EQ(judge(picture()).exit_code, 0);
  const std::vector<std::string> panel{"--set", "Lamp.shape=disk", "--set", "Lamp.radius=0.3"};
  const ProcessResult core = judge(picture(panel), panel);
  EXPECT_EQ(core.exit_code, 0) << core.out << core.err;
  std::vector<std::string> exact = panel;
  exact.emplace_back("--reference");
  EXPECT_EQ(judge(picture(exact), panel).exit_code, 0);
}

TEST_F(Against, NamesTheLightThatIsWrong) {
  expect_failure(picture({"--set", "Candle.intensity=0.19"}), "the light of 'Candle' is 1.05 times too dark");
  expect_failure(picture({"--set", "Candle.intensity=0"}), "the light of 'Candle' is missing");
}

TEST_F(Against, FindsOneWrongPixelThatNoSampleWouldHit) {
  RgbImage image = picture();
  image.values[red_of(41, 17)] *= 1.01F;
  expect_failure(image, "pixel (41, 17)");
  image = picture();
  image.values[red_of(0, 0)] = NAN;  // On the border, where no value is judged.
  expect_failure(image, "NaN");
}

TEST_F(Against, GivesATextureNoAllowanceForItsOwnErrors) {
  // Squares of 40 cm, and a floor whose positions serve as its texture's coordinates.
  std::string text = lit_floor;
  const auto replace = [&](const std::string& old, const std::string& with) {
    text.replace(text.find(old), old.size(), with);
  };
  replace(R"("metallicFactor")", R"("baseColorTexture": {"index": 0}, "metallicFactor")");
  replace(R"({"POSITION": 0})", R"({"POSITION": 0, "TEXCOORD_0": 1})");
  replace(R"("type": "VEC3"}])",
          R"("type": "VEC3"}, {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC2"}],
    "textures": [{"source": 0, "sampler": 0}], "samplers": [{"magFilter": 9728}], "images": [{"uri": "squares.png"}])");
  replace(R"("byteLength": 36}])", R"("byteLength": 36, "byteStride": 12}])");
  folder.write("scene.gltf", text);
  const auto paint = [&](int phase) {
    std::vector<std::uint8_t> greys;
    for (int i = 0; i < 50 * 50; ++i) greys.push_back((i % 50 + i / 50 + phase) % 2 == 0 ? 100 : 220);
    folder.write("squares.png", encode_png(50, 50, 1, greys));
  };
  paint(1);
  const RgbImage swapped = picture();
  paint(0);
  EXPECT_EQ(judge(picture({"--supersample", "3"})).exit_code, 0);
  expect_failure(swapped, "Fail  textured and edge pixels");
  RgbImage firefly = picture();
  firefly.values[red_of(41, 17)] = 1e4;
  expect_failure(firefly, "pixel (41, 17)");
}

TEST_F(Against, NeverReplacesTheImageThatItJudges) {
  picture();
  const ProcessResult result = render("picture", {"--against", (folder / "picture/render.png").string()});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("is also an input"));
}

TEST_F(Against, NamesFaultsOfTheFileAndHonoursWhatIsDeclared) {
  const RgbImage right = picture();
  RgbImage flipped = right;
  for (int y = 0; y < height; ++y) {
    std::copy_n(&right.values[red_of(0, y)], 3 * width, &flipped.values[red_of(0, height - 1 - y)]);
  }
  expect_failure(flipped, "upside down");
  for (float& value : flipped.values) value *= 2;
  const Path budgets = folder.write("mine.toml", "format = 1\n[conventions]\nrows = \"bottom-up\"\nscale = 2\n");
  EXPECT_EQ(judge(flipped, {"--budgets", budgets.string()}).exit_code, 0);

  RgbImage mapped = right;
  for (float& value : mapped.values) value /= 1 + value;
  expect_failure(mapped, "Reinhard");
}

TEST_F(Against, RefusesOverSixteenMegapixelsWhetherOrNotTheSizeIsGiven) {
  const std::vector<std::uint8_t> black(std::size_t{4097} * 4096);
  const std::string large = folder.write("large.png", encode_png(4097, 4096, 1, black)).string();
  EXPECT_THAT(render("verdict", {"--against", large}).err, HasSubstr("at most 16 megapixels"));
  const ProcessResult sized = render("verdict", {"--against", large, "--size", "4097x4096"});
  EXPECT_EQ(sized.exit_code, 2);
  EXPECT_THAT(sized.err, HasSubstr("at most 16 megapixels"));
}

TEST_F(Against, SharesItsBudgetsWithTheProbes) {
  const auto run_with = [&](const std::string& limits) {
    const Path budgets = folder.write("mine.toml", limits);
    return run_process(built_program("luxprobe"),
                       {"run", (folder / "run").string(), "wall_evenness", "--budgets", budgets.string()});
  };
  const ProcessResult shared = run_with("limits.against.regions = 0.1");
  EXPECT_EQ(shared.exit_code, 0) << shared.err;
  EXPECT_THAT(run_with("limits.agianst.regions = 0.1").err, HasSubstr("no such probe"));
}

TEST_F(Against, GivesNoVerdictOnAPictureThatCannotShowAFault) {
  const std::string white(red_of(0, height), '\xFF');
  const Path clipped = folder.write("white.ppm", "P6 65 49 255\n" + white);
  const ProcessResult result = render("verdict", {"--against", clipped.string(), "--exposure", "1000"});
  EXPECT_EQ(result.exit_code, 2);
  EXPECT_THAT(result.err, HasSubstr("clipped"));
  EXPECT_THAT(judge(picture(), {"--size", "8x8"}).err, AllOf(HasSubstr("65x49"), HasSubstr("8x8")));
}

}  // namespace
}  // namespace lux
