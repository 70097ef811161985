// luxprobe render --environment.
#include <gmock/gmock.h>

#include <cmath>
#include <string>
#include <vector>

#include "luxprobe/base/process.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/image/write.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

// The camera looks along -Z. A triangle covers the upper right of its view.
constexpr const char* triangle_in_the_open = R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
  "nodes": [{"mesh": 0, "scale": [20, 20, 1]}, {"camera": 0, "translation": [0, 0, 5]}],
  "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 1}}],
  "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0.5, "roughnessFactor": 0.4}}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}],
  "buffers": [{"byteLength": 36, "uri": "data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]})";

class RenderEnvironment : public testing::Test {
 protected:
  // Its quarters about -X, -Z, +X and +Z are 1, 2, 3 and 4 nits.
  RenderEnvironment() {
    for (int texel = 0; texel < 16 * 8; ++texel) {
      const int quarter = (texel + 2) % 16 / 4;
      sky.values.insert(sky.values.end(), 3, static_cast<float>(quarter + 1));
    }
  }

  ProcessResult render(std::vector<std::string> words, const std::string& size = "8x8") const {
    write_exr(folder / "sky.exr", sky);
    words.insert(words.begin(),
                 {"render", folder.write("scene.gltf", triangle_in_the_open).string(), (folder / "out").string(),
                  "--size", size, "--environment", (folder / "sky.exr").string()});
    return run_process(built_program("luxprobe"), words);
  }

  float background() const { return to_linear_rgb(read_image(folder / "out/render.exr")).values.front(); }

  ScratchDir folder;
  RgbImage sky{16, 8};
};

TEST_F(RenderEnvironment, ShowsBehindTheSceneTurnsAndIsVerified) {
  const ProcessResult verified = render({"--verify", "--gizmos"});
  EXPECT_EQ(verified.exit_code, 0) << verified.out << verified.err;
  EXPECT_FLOAT_EQ(background(), 2);
  // Anticlockwise from above takes +X to -Z.
  ASSERT_EQ(render({"--rotation", "90", "--set", "environment.intensity=10"}).exit_code, 0);
  EXPECT_FLOAT_EQ(background(), 30);
  ASSERT_EQ(render({"--background", "black"}).exit_code, 0);
  EXPECT_EQ(background(), 0);
}

TEST_F(RenderEnvironment, NamesWhatIsWrongWithAMap) {
  sky.values[3 * (2 * 16 + 5)] = NAN;
  EXPECT_THAT(render({}).err, testing::AllOf(testing::HasSubstr("sky.exr"), testing::HasSubstr("NaN")));
  sky = {8, 16, std::vector(sky.values.size(), 1.0F)};
  EXPECT_THAT(render({}).err, testing::HasSubstr("sky.exr is 8 x 16"));
}

TEST_F(RenderEnvironment, AnEnginesBackgroundIsHeldToIt) {
  const auto judge = [&](const std::vector<std::string>& drawn_with, float gain, std::vector<std::string> words = {}) {
    EXPECT_EQ(render(drawn_with, "32x32").exit_code, 0);
    RgbImage image = to_linear_rgb(read_image(folder / "out/render.exr"));
    for (std::size_t i = 0; i < image.values.size() / 4; ++i) {
      if (i / 3 % 32 < 12) image.values[i] *= gain;  // Left of the triangle.
    }
    write_exr(folder / "engine.exr", image);
    words.insert(words.end(), {"--against", (folder / "engine.exr").string(), "--verify-pixels", "64"});
    return render(words, "32x32");
  };
  const ProcessResult right = judge({"--supersample", "2"}, 1);
  EXPECT_EQ(right.exit_code, 0) << right.out << right.err;
  EXPECT_THAT(judge({"--background", "black"}, 1).out, testing::ContainsRegex("Fail +background pixels"));
  EXPECT_THAT(judge({}, 1.1F).out, testing::ContainsRegex("Fail +background pixels"));
  EXPECT_EQ(judge({"--background", "black"}, 1, {"--background", "black"}).exit_code, 0);
}

}  // namespace
}  // namespace lux
