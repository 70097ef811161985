// All that needs no device: edits, cameras, reach, samples and pictures.
#include "luxprobe/render/staging.h"

#include <gmock/gmock.h>

#include <random>

#include "luxprobe/lights/shapes.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/render/edits.h"
#include "luxprobe/render/framing.h"
#include "luxprobe/render/gizmos.h"
#include "luxprobe/render/pictures.h"
#include "luxprobe/render/reach.h"
#include "luxprobe/render/sample_grid.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Edits, FindLightsByNameOrGlobAndApplyInOrder) {
  std::vector<gltf::NamedLight> lights{{"Lamp.001", rect(2, 1)}, {"Lamp.002", rect(1, 1)}, {"a[=]", point_light()}};
  const double candela = white_peak_candela(lights[0].light);
  const std::vector<std::string> edits{"Lamp.001.shape=disk", "Lamp.*.two_sided=true", "a[=].range=4",
                                       "Lamp.002.radius=3"};
  EXPECT_THAT(apply_edits(lights, edits),
              ElementsAre("--set Lamp.002.radius=3 is ignored: a rect light has no radius"));
  EXPECT_EQ(lights[0].light.radius, 1);
  EXPECT_DOUBLE_EQ(white_peak_candela(lights[0].light), candela);
  EXPECT_TRUE(lights[0].light.two_sided && lights[1].light.two_sided);
  EXPECT_EQ(lights[2].light.range, 4);

  const auto error_in = [&](const std::string& edit) { return error_of([&] { apply_edits(lights, {&edit, 1}); }); };
  EXPECT_THAT(error_in("Sun.range=1"), HasSubstr("the scene has 'Lamp.001', 'Lamp.002'"));
  EXPECT_THAT(error_in("radius=1.5"), HasSubstr("NODE.PROPERTY=VALUE"));
  EXPECT_THAT(error_in("Lamp.001.radius=0,5"), HasSubstr("not a comma"));
  EXPECT_THAT(error_in("Lamp.001.radius=-1"), HasSubstr("radius"));
  EXPECT_THAT(error_in("Lamp.001.girth=1"), HasSubstr("girth"));
}

TEST(Staging, ChoosesTheCameraAndTheSize) {
  const gltf::Contents contents{.cameras = {{"Tall", 0, {}, 0.5}, {"Other", 3, {.vertical_fov_degrees = 20}}}};
  const Camera first = stage(contents, {}).scene.camera;
  EXPECT_EQ(Vec2(first.width, first.height), Vec2(640, 1280));
  for (const std::string choice : {"Other", "3"}) {
    EXPECT_EQ(stage(contents, {.camera = choice}).scene.camera.vertical_fov_degrees, 20);
  }
  EXPECT_EQ(stage(contents, {.camera = "auto"}).view, "automatic framing");
  EXPECT_THAT(error_of([&] { stage(contents, {.camera = "1"}); }), HasSubstr("'Tall', 'Other'"));
  EXPECT_EQ(stage(contents, {.size = "30x7"}).scene.camera.height, 7);
  for (const std::string size : {"", "30", "30x", "0x7", "30x-7", "30x7x2", "1.5x7", "16385x7", "99999999999x7"}) {
    EXPECT_THAT(error_of([&] { stage(contents, {.size = size}); }), HasSubstr("1920x1080")) << size;
  }
}

TEST(Framing, FillsTheImageFromTheSideThatShows) {
  for (const Vec3& facing : {Vec3(0, 0, 1), Vec3(0, 0, -1), Vec3(0, -1, 0)}) {
    const Object quad{quad_mesh(300, 100), placed_at({1000, 0, 0}, facing)};
    const Camera camera = framing({.objects = {quad}}, 200, 100);
    EXPECT_GT(dot(camera.position - camera.target, facing), 0);
    double farthest = 0;
    for (const Vertex& vertex : quad.mesh->vertices) {
      const Vec2 offset = abs(project(camera, quad.transform * glm::dvec4(vertex.position, 1)) / Vec2(100, 50) - 1.0);
      farthest = std::max({farthest, offset.x, offset.y});
    }
    EXPECT_NEAR(farthest, 0.9, 0.1);
  }
  const Scene lit_from_behind{.objects = {{box_mesh({1, 1, 1})}}, .lights = {directional_light({0, 0, 1})}};
  EXPECT_LT(framing(lit_from_behind, 200, 100).position.z, 0);
}

TEST(Reach, AgreesWithTheReference) {
  std::mt19937 random(8);
  std::normal_distribution<double> normal;
  const auto vector = [&] { return Vec3{normal(random), normal(random), normal(random)}; };
  for (Light light :
       {spot_light(20, 60), directional_light({1, 0, 0}), sphere(0.3), rect(2, 0.5), disk(0.8), tube(2, 0.2)}) {
    int lit = 0;
    for (int i = 0; i < 300; ++i) {
      light.direction = vector();
      light.right = vector();
      light.two_sided = i % 3 == 0;
      light.range = i % 2 == 0 ? std::optional(1.5) : std::nullopt;
      const Surface surface{.position = vector(), .normal = normalize(vector())};
      const bool is_lit = reference::evaluate(light, surface, {.specular = false}).value.diffuse.g > 0;
      ASSERT_EQ(ReachTest(light)(surface.position, surface.normal) == Reach::reaches, is_lit) << i;
      lit += is_lit ? 1 : 0;
    }
    EXPECT_THAT(lit, testing::AllOf(testing::Gt(10), testing::Lt(290)));
  }
}

TEST(Reach, NoPointOfABoxBeatsItsBound) {
  std::mt19937 random(9);
  std::normal_distribution<double> normal;
  const auto vector = [&] { return Vec3{normal(random), normal(random), normal(random)}; };
  for (Light light : {point_light(), spot_light(20, 60), sphere(0.3), rect(2, 0.5), disk(0.8), tube(2, 0.2)}) {
    int culled = 0;
    for (int i = 0; i < 300; ++i) {
      light.direction = vector();
      light.right = vector();
      light.two_sided = i % 3 == 0;
      light.range = 1.5;
      const Vec3 centre = 2.0 * vector();
      const Vec3 half = 0.5 * abs(vector());
      const Box box{centre - half, centre + half};
      const ReachTest test(light);
      for (const Vec3& corner : box.corners()) ASSERT_LE(test(corner, -corner), test.at_best(box)) << i;
      culled += test.at_best(box) < Reach::reaches ? 1 : 0;
    }
    EXPECT_GT(culled, 30);
  }
}

TEST(SampleGrid, DependsOnTheSeedAndNotOnTheOrder) {
  const auto chosen = [](int seed, bool backward) {
    SampleGrid grid(40, 30, 12, seed);
    for (int i = 0; i < 1200; ++i) {
      const std::div_t place = std::div(backward ? 1199 - i : i, 40);
      const Vec2 centre(place.rem + 0.5, place.quot + 0.5);
      if (grid.wants(centre)) grid.offer(centre, {}, Lighting{}, Rgb(1));
    }
    std::vector<glm::ivec2> pixels;
    for (const auto& cell : grid.cells()) pixels.push_back(cell.value().pixel);
    return pixels;
  };
  EXPECT_EQ(chosen(1, false).size(), 12);
  EXPECT_EQ(chosen(1, false), chosen(1, true));
  EXPECT_NE(chosen(1, false), chosen(2, false));
}

TEST(Pictures, AreTrueBelowTheShoulderAndKeepHueAbove) {
  const Drawing picture = picture_of({3, 1, {0.1F, 0.25F, 0.4F, 2, 1, 0, 0, std::nanf(""), 0}}, 2);
  EXPECT_EQ(picture.at(0, 0), (Rgb8{srgb_byte(0.2F), srgb_byte(0.5F), srgb_byte(0.8F)}));
  EXPECT_GT(picture.at(1, 0)[0], picture.at(1, 0)[1] + 30);
  EXPECT_EQ(picture.at(2, 0), not_finite_color);
}

TEST(Pictures, IlluminanceBandsStartAtOneTwoAndFive) {
  const std::vector<float> lux{110, 199, 201, 499, 501, 0, -1};
  const Drawing map = illuminance_map(lux, 7, 1);
  EXPECT_EQ(map.at(0, 0), heat_color(0));
  EXPECT_EQ(map.at(1, 0), heat_color(0));
  EXPECT_EQ(map.at(2, 0), heat_color(0.5));
  EXPECT_EQ(map.at(3, 0), heat_color(0.5));
  EXPECT_EQ(map.at(4, 0), heat_color(1));
  EXPECT_EQ(map.at(5, 0), ink_black);
  EXPECT_NE(map.at(6, 0), ink_black);
}

TEST(Gizmos, AreToScaleAndPointTheWayTheLightShines) {
  const Camera camera{.orthographic_height = 10, .width = 200, .height = 200};  // 20 pixels a metre.
  const auto drawn = [&](const Light& light) {
    Drawing drawing(200, 200);
    draw_gizmos(drawing, camera, std::vector<Gizmo>{{light, "", ink_white}});
    return [drawing](int x, int y) { return drawing.at(x, y)[0] > 100; };
  };
  Light panel = rect(6, 2);
  EXPECT_TRUE(drawn(panel)(40, 100) && drawn(panel)(100, 120));
  EXPECT_FALSE(drawn(panel)(37, 100) || drawn(panel)(100, 123) || drawn(panel)(70, 100));
  panel.direction = {0, -1, 0};
  EXPECT_TRUE(drawn(panel)(100, 115));
  EXPECT_FALSE(drawn(panel)(100, 85));
  panel.position.z = 100;  // Behind the camera.
  EXPECT_FALSE(drawn(panel)(100, 115));
}

}  // namespace
}  // namespace lux
