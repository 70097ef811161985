#include "luxprobe/probe/illustrations.h"

#include <gmock/gmock.h>

#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"
#include "luxprobe/probe/case_scene.h"
#include "luxprobe/probe/verdict.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

// The reference's diffuse light times `gain`, on a wall that fills the view.
struct ScaledReference final : Source {
  double gain = 1;

  DeviceInfo device() const override { return {}; }
  std::vector<VisiblePoint> rasterise(const std::string& /*name*/, const Scene& scene) override {
    std::vector<VisiblePoint> points;
    for (const Ray& ray : rays_of(scene.camera))
      points.push_back({.position = ray.origin * Vec3(1, 1, 0), .object = 0});
    return points;
  }
  Observation observe(const Question& question) override {
    Observation observation{truth_on_grid(question, 1).value};
    for (Rgb& value : observation.value) value *= gain;
    return observation;
  }
};

class Illustrations : public testing::Test {
 protected:
  ProbeResult run(double gain, std::optional<int> resolution = {}) {
    ScaledReference source;
    source.gain = gain;
    const ProbeSettings settings{.resolution = resolution};
    const auto body = [&](Probe& probe) {
      probe.expect_match("case", probe.measure("cases", std::array{tilted}), tolerance::arithmetic);
      probe.expect_match("wall", probe.render("wall", wall_lit_by(tilted.light, 0.1)), tolerance::arithmetic);
    };
    Notebook notebook;
    run_body({"test"}, body, source, settings, notebook);
    make_directories(folder / "test");
    FrameWriter writer(folder.path(), "test");
    ProbeResult result = conclude({"test"}, notebook, source, settings.budgets, writer);
    illustrate(result, notebook, source, settings, folder.path());
    return result;
  }

  float red_at(const ImageFiles& files, int x, int y) const {
    const RgbImage image = to_linear_rgb(read_image(folder / files.values));
    return image.values[3 * pixel_index(x, y, image.width)];
  }

  const Case tilted{placed(point_light(), {1, 2, 3}), {.position = {1, 0, 1}, .normal = {0, 2, 1}, .view = {1, 1, 1}}};
  ScratchDir folder;
};

TEST_F(Illustrations, ShowAFailingCaseAtItsOwnPointByTheSourceAndByTheReference) {
  EXPECT_THAT(run(1).illustrations, testing::IsEmpty());
  const ProbeResult result = run(2);
  ASSERT_EQ(result.illustrations.size(), 1);
  const FrameResult& picture = result.illustrations[0];
  const auto [x, y] = picture.marks.at(0);
  const WorstPixel& worst = result.checks[0].worst_pixel.value();
  EXPECT_NEAR(red_at(picture.rendered, x, y) / worst.measured[0], 1, 1e-6);
  EXPECT_NEAR(red_at(picture.reference, x, y) / worst.expected[0], 1, 1e-6);
}

TEST_F(Illustrations, EnlargeTheScenesAndLeaveTheJudgedFramesAsTheyWere) {
  const ProbeResult result = run(1, 288);
  ASSERT_EQ(result.illustrations.size(), 1);
  const FrameResult& large = result.illustrations[0];
  EXPECT_EQ(std::tuple(large.name, large.width, large.height, result.frames[1].width),
            std::tuple("wall.large", 288, 192, 96));
  EXPECT_FLOAT_EQ(red_at(large.rendered, 3 * 20 + 1, 3 * 7 + 1), red_at(result.frames[1].rendered, 20, 7));
}

TEST(BallAndFloor, HasBothInViewFromAnySide) {
  for (const Vec3& view : {Vec3(0, 0, 1), Vec3(1, 0, 1), Vec3(0, 1, 0), Vec3(0, 0, -1)}) {
    const Surface surface{.view = view, .roughness = 0.125};
    const Question question = on_ball_and_floor("", {placed(point_light(), {0, 0, 0}), surface}, Output::specular);
    const std::vector<Surface> seen = surfaces_at(question, question.covered());
    const auto on_ball = std::ranges::count_if(seen, [](const Surface& each) { return each.normal.z < 1; });
    EXPECT_GT(on_ball, 500);
    EXPECT_GT(std::ssize(seen), 4 * on_ball);
    const Surface& middle = question.surfaces[question.size() / 2];
    EXPECT_EQ(std::pair(middle.position, middle.roughness), std::pair(surface.position, 0.125));
    if (view.z > 0) {
      EXPECT_LT(glm::distance(middle.view, glm::normalize(view)), 1e-6);
    }
  }
}

}  // namespace
}  // namespace lux
