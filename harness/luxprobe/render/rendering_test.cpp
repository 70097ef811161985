// On a device: what is drawn, in what units, and what verification makes of it.
#include "luxprobe/render/rendering.h"

#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>
#include <numeric>
#include <set>

#include "luxprobe/lights/shapes.h"
#include "luxprobe/render/block.h"
#include "luxprobe/render/dropped_lights.h"
#include "luxprobe/render/verification.h"
#include "luxprobe/scene/casters.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Material matte{.base_color = {0.5, 0.5, 0.5}, .specular = 0};

// A view of the plane z = 0, with a metre to each pixel.
Scene plan_of(std::vector<Object> objects, std::vector<Light> lights, int width, int height) {
  return {std::move(objects), std::move(lights), {.orthographic_height = height, .width = width, .height = height}};
}

Light sun(double lux) { return {.type = LightType::directional, .intensity = lux}; }

Light lamp(const Vec3& position, double candela) {
  return {.position = position, .intensity = candela, .falloff = Falloff::gltf};
}

std::vector<int> objects_seen(Gpu& gpu, const Scene& scene) {
  std::vector<int> objects;
  for (const VisiblePoint& point : gpu.rasterise(scene)) objects.push_back(point.object);
  return objects;
}

TEST(Geometry, CullsAndMasksWithNoComplaintFromTheValidationLayer) {
  {
    Gpu gpu({.validate = true});
    const auto tile = [](double x, const Vec3& scale, Back back) {
      const Mat4 transform{scale.x, 0, 0, 0, 0, scale.y, 0, 0, 0, 0, scale.z, 0, x, 0, 0, 1};
      return Object{.mesh = quad_mesh(1, 1), .transform = transform, .back = back};
    };
    const Scene sides = plan_of(
        {tile(-2, {1, 1, 1}, Back::hidden), tile(-1, {-1, 1, 1}, Back::hidden), tile(0, {1, 1, -1}, Back::hidden),
         tile(1, {-1, 1, -1}, Back::hidden), tile(2, {-1, 1, -1}, Back::lit)},
        {}, 5, 1);
    EXPECT_THAT(objects_seen(gpu, sides), ElementsAre(0, 1, no_object, no_object, 4));

    // Two texels, mirrored once, in front of a plain wall.
    Mesh fence = *quad_mesh(4, 1);
    fence.uv_sets = {{{0, 0}, {2, 0}, {0, 1}, {2, 1}}};
    const auto slats = std::make_shared<MaterialTexture>(Texels{2, 1, {glm::u16vec4(65535), glm::u16vec4(0)}},
                                                         MaterialTexture::Encoding::linear);
    const auto maps = std::make_shared<MaterialMaps>(MaterialMaps{
        .maps = {{.texture = slats, .sampler = {.wrap_u = Wrap::mirror}}}, .alpha = 0.5, .alpha_cutoff = 0.45});
    const Scene masked = plan_of(
        {{.mesh = std::make_shared<Mesh>(fence), .maps = maps}, {quad_mesh(4, 1), placed_at({0, 0, -1})}}, {}, 4, 1);
    EXPECT_THAT(objects_seen(gpu, masked), ElementsAre(0, 1, 1, 0));
    maps->alpha = 0.4;
    EXPECT_THAT(objects_seen(gpu, masked), ElementsAre(1, 1, 1, 1));
  }
  EXPECT_THAT(validation_messages(), IsEmpty());
}

TEST(Geometry, TilesJoinWithoutASeam) {
  Gpu gpu({});
  for (const glm::ivec2 size : {glm::ivec2(tile_side + 30, 3), glm::ivec2(3, tile_side + 30)}) {
    const Scene scene = plan_of({{quad_mesh(4000, 4000)}}, {}, size.x, size.y);
    const std::vector<VisiblePoint> points = gpu.rasterise(scene);
    for (std::size_t i = 0; i < points.size(); ++i) {
      const std::div_t pixel = std::div(static_cast<int>(i), size.x);
      ASSERT_LT(distance(project(scene.camera, points[i].position), Vec2(pixel.rem, pixel.quot) + 0.5), 0.1) << i;
    }
  }
}

// A sheet across the view, `z` metres up, that shows `nits` and covers `alpha` of each pixel.
Object veil(double z, const Rgb& nits, double alpha) {
  return {quad_mesh(5000, 5000),
          placed_at({0, 0, z}),
          {.shading = Shading::unlit, .base_color = nits},
          std::make_shared<MaterialMaps>(MaterialMaps{.alpha = alpha, .blended = true})};
}

Object glass(const Mat4& transform, const Material& material) {
  return {quad_mesh(20, 20), transform, material, std::make_shared<MaterialMaps>(MaterialMaps{.transmission = 1})};
}

Rgb pixel_in(const Rendering& rendering, std::size_t pixel) {
  const float* values = &rendering.nits.values[3 * pixel];
  return {values[0], values[1], values[2]};
}

TEST(Transparency, BlendsInEachPixelsOwnOrderWithNoComplaintFromTheValidationLayer) {
  {
    Gpu gpu({.validate = true});
    // Two veils that cross between the pixels, before a wall that hides a third. A mask has cut a fourth away.
    Object red = veil(0, {1, 0, 0}, 0.5);
    red.transform = placed_at({0, 0, 0}, {1, 0, 2});
    const Object wall{quad_mesh(4, 4), placed_at({0, 0, -1}), {.shading = Shading::unlit, .base_color = {0, 0, 1}}};
    Object hole = veil(2, Rgb(9), 1);
    hole.maps = std::make_shared<MaterialMaps>(MaterialMaps{.alpha = 0.2, .alpha_cutoff = 0.5, .transmission = 1});
    const Rendering crossed =
        render(gpu, plan_of({red, veil(-2, Rgb(9), 0.5), wall, hole, veil(0, {0, 1, 0}, 0.25)}, {}, 2, 1));
    EXPECT_EQ(pixel_in(crossed, 0), Rgb(0.5, 0.125, 0.375));
    EXPECT_EQ(pixel_in(crossed, 1), Rgb(0.375, 0.25, 0.375));
  }
  EXPECT_THAT(validation_messages(), IsEmpty());
}

TEST(Transparency, KeepsEveryLayerInOnePlaneWithTheLastOnTop) {
  Gpu gpu({});
  Object wall = veil(0, {0, 0, 1}, 1);
  wall.maps = nullptr;
  std::vector<Object> objects(40, veil(0, {1, 0, 0}, 0.0625));
  objects.push_back(veil(0, {0, 1, 0}, 0.5));
  objects.push_back(wall);
  const Rendering rendering = render(gpu, plan_of(objects, {}, tile_side + 1, 1));
  const double left = std::pow(1 - 0.0625, 40);
  for (const std::size_t pixel : {std::size_t{0}, std::size_t{tile_side}}) {
    EXPECT_LT(distance(pixel_in(rendering, pixel), Rgb(1 - left, 1, left) / 2.0), 1e-5);
  }
}

TEST(Transparency, GlassPassesWhatItDoesNotReflectInItsOwnColour) {
  Gpu gpu({});
  const Object wall{quad_mesh(4, 4), placed_at({0, 0, -1}), matte};
  // At 60 degrees, Schlick's Fresnel is 0.04 + 0.96 / 32 = 0.07. A quarter of the pane is metal. It is smooth, so its
  // highlight is far from the eye.
  const Object pane = glass(placed_at({0, 0, 0}, {0, std::sqrt(3), 1}),
                            {.base_color = {1, 0.5, 0.25}, .metallic = 0.25, .roughness = 0});
  const Rendering rendering = render(gpu, plan_of({pane, wall}, {sun(2 * pi)}, 1, 1));
  EXPECT_LT(distance(pixel_in(rendering, 0), 0.93 * 0.75 * Rgb(1, 0.5, 0.25)), 1e-4);
}

TEST(Rendering, IsInNitsAndLuxAndExposedAlikeAtAnyLevel) {
  Gpu gpu({});
  // The wall ends halfway across the second pixel, and a lamp that is no guide to exposure fills the fourth.
  const Object wall{quad_mesh(3, 2), placed_at({-2, 0, 0}), matte};
  const Object glow{quad_mesh(1, 2), placed_at({1.5, 0, 0}), {.shading = Shading::unlit, .base_color = Rgb(1e7)}};
  for (const double lux : {1.0, 68'000.0}) {
    const Rendering rendering =
        render(gpu, plan_of({wall, glow}, {sun(lux)}, 4, 1), {.supersampling = 2, .illuminance = true});
    const double nits = 0.5 * lux / pi;
    EXPECT_NEAR(rendering.nits.values[0] / nits, 1, 1e-5);
    EXPECT_NEAR(rendering.nits.values[3] / nits, 0.5, 1e-5);
    EXPECT_EQ(rendering.nits.values[9], 1e7);
    EXPECT_THAT(rendering.covered, ElementsAre(true, true, false, true));
    EXPECT_NEAR(rendering.lux[0] / lux, 1, 1e-5);
    EXPECT_LT(rendering.lux[2], 0);
    EXPECT_NEAR(nits * rendering.exposure, 0.55, 0.01);
  }
}

TEST(Rendering, KeepsTheLightsThatMatterAndShowsWhatTheRestWouldAdd) {
  Gpu gpu({});
  const Light turned_away{.type = LightType::spot, .position = {0, 0, 1}, .direction = {0, 0, 1}, .intensity = 500};
  StagedScene staged{
      plan_of({{quad_mesh(1, 1), Mat4(1), matte}}, {lamp({0, 0, 10}, 200), lamp({0, 0, 1}, 8), turned_away}, 1, 1),
      {"far", "near", "away"}};
  const DroppedLights dropped = keep_to_slots(gpu, staged, 2);
  EXPECT_THAT(dropped.names, ElementsAre("far"));
  const Rendering rendering = render(gpu, staged.scene, {.dropped = dropped.lights});
  EXPECT_NEAR(rendering.nits.values[0], 0.5 * 8 / pi, 1e-5);
  EXPECT_NEAR(rendering.dropped_nits.values[0], 0.5 * 2 / pi, 1e-5);
  EXPECT_THAT(rendering.reach, ElementsAre(Reach::reaches, Reach::faces_away));
}

TEST(Rendering, CullingChangesNeitherTheImageNorWhatIsSaidOfALight) {
  Gpu gpu({});
  const auto ranged = [](Light light, double range) {
    light.range = range;
    return light;
  };
  const Light spot{.type = LightType::spot, .position = {-130, 0, 20}, .intensity = 1e3};
  const Scene scene = plan_of(
      {{quad_mesh(1000, 2), Mat4(1), matte}},
      {ranged(lamp({-145, 0, 5}, 100), 30), ranged(lamp({0, 0, 50}, 100), 30), ranged(lamp({350, 0, 1}, 9), 9), spot},
      3 * Block::side, 1);
  const Rendering whole = render(gpu, scene);
  const Rendering culled = render(gpu, scene, {.cull_lights = true});
  EXPECT_THAT(culled.nits.values, testing::Pointwise(testing::FloatEq(), whole.nits.values));
  EXPECT_THAT(culled.reach, ElementsAre(Reach::reaches, Reach::out_of_range, Reach::reaches, Reach::reaches));
}

TEST(Rendering, IsAsPreciseFarFromTheOrigin) {
  Gpu gpu({});
  const Vec3 site(4'500'000.1, 0, 5'300'000.2);
  const gltf::Contents contents{.lights = {{"lamp", lamp(site + Vec3(0, 0, 0.1), 1)}},
                                .objects = {{quad_mesh(1, 1), placed_at(site), matte}},
                                .cameras = {{.camera = {.position = site + Vec3(0, 0, 1), .target = site}}}};
  EXPECT_NEAR(render(gpu, stage(contents, {.size = "1x1"}).scene).nits.values[0], 50 / pi, 1e-3);

  Scene beyond = plan_of({{quad_mesh(1, 1), placed_at({0, 0, -2e9})}}, {}, 1, 1);
  beyond.camera.far_metres = 1e10;
  EXPECT_THAT(error_of([&] { render(gpu, beyond); }), HasSubstr("a surface in view cannot be shaded: position"));
}

std::vector<std::string> failed_checks(const ProbeResult& result) {
  std::vector<std::string> names;
  for (const CheckResult& check : result.checks) {
    if (check.status != Status::pass) names.push_back(check.name);
  }
  return names;
}

ProbeResult render_and_verify(GpuSource& source, const StagedScene& staged, const DroppedLights& dropped = {}) {
  const ScratchDir out;
  SampleGrid samples(staged.scene.camera.width, staged.scene.camera.height, 64, 1);
  const Rendering rendering = render(source.gpu(), staged.scene, {.dropped = dropped.lights, .samples = &samples});
  return verify(source, staged, dropped, samples, rendering, out.path());
}

TEST(Verification, PassesTheCoreUnderALightThatFallsBetweenTheSamples) {
  GpuSource source({}, std::nullopt);
  const Light pin{.type = LightType::spot, .position = {0.5, 0.5, 1}, .inner_degrees = 5, .outer_degrees = 10};
  const ProbeResult result =
      render_and_verify(source, {plan_of({{quad_mesh(64, 64)}}, {sun(1), pin}, 64, 64), {"sun", "pin"}});
  EXPECT_THAT(failed_checks(result), IsEmpty());
}

TEST(Verification, PassesTheCoreUnderAnEmitterThatHugsTheSurface) {
  GpuSource source({}, std::nullopt);
  Light panel = rect(2, 1);
  panel.position = {0, 0, 0.002};
  const Scene scene = plan_of({{quad_mesh(8, 8), Mat4(1), matte}}, {panel}, 8, 8);
  EXPECT_THAT(failed_checks(render_and_verify(source, {scene, {"panel"}})), IsEmpty());
}

TEST(Verification, JudgesEveryDepthAndWhatGetsThroughToIt) {
  GpuSource source({}, std::nullopt);
  const ScratchDir out;
  const Object pane = glass(placed_at({0, 0, 0}, {0.1, 0, 1}), {.base_color = {0.9, 0.6, 0.3}, .clearcoat = 1});
  const Object wall{quad_mesh(20, 20), placed_at({0, 0, -2}), matte};
  const StagedScene staged{plan_of({veil(2, Rgb(1), 0.25), pane, wall}, {lamp({1, 2, 4}, 50)}, 8, 8), {"lamp"}};
  SampleGrid samples(8, 8, 64, 1);
  const Rendering rendering = render(source.gpu(), staged.scene, {.samples = &samples});
  std::set<std::size_t> depths;
  for (const auto& cell : samples.cells()) depths.insert(cell.value().in_front.size());
  EXPECT_THAT(depths, ElementsAre(1, 2));
  EXPECT_THAT(failed_checks(verify(source, staged, {}, samples, rendering, out.path())), IsEmpty());

  // The wall as if a little more of it had got through.
  SampleGrid wrong(8, 8, 64, 1);
  for (const auto& cell : samples.cells()) {
    const Vec2 place = Vec2(cell->pixel) + 0.5;
    for (const TexturedPoint& nearer : cell->in_front) wrong.offer(place, nearer, std::nullopt, Rgb(0));
    wrong.offer(place, cell->seen, cell->lighting, cell->share * (cell->in_front.size() == 2 ? 1.001 : 1));
  }
  EXPECT_THAT(failed_checks(verify(source, staged, {}, wrong, rendering, out.path())),
              ElementsAre("render transparency"));
}

// A dielectric's two layers share one shadow, unless a meter needs them apart. Fresnel weighs most at a grazing view.
TEST(Shadows, OnADielectricAreTheReferencesWhetherSharedOrNot) {
  Gpu gpu({});
  const Material paint{.base_color = {0.8, 0.5, 0.2}, .roughness = 0.8};
  const Light panel{
      .type = LightType::rect, .position = {0, 3, 1.2}, .direction = {0, -1, -0.2}, .width = 3, .height = 2};
  Scene scene{{{quad_mesh(6, 6), Mat4(1), paint}, {box_mesh({1, 0.1, 0.5}), placed_at({0.4, 1.5, 0.4}), paint}},
              {panel},
              {.position = {0, -3, 0.4}, .up = {0, 0, 1}, .vertical_fov_degrees = 12, .width = 48, .height = 16}};
  const auto drawn = [&](const RenderOptions& options) { return render(gpu, scene, options).nits.values; };
  const auto error = [](const std::vector<float>& values, const std::vector<float>& truth) {
    double sum = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) sum += std::abs(values[i] - truth[i]);
    return sum / std::reduce(truth.begin(), truth.end(), 0.0);
  };
  const std::vector<float> open = drawn({});
  const double of_the_fit = error(open, drawn({.by_reference = Laws()}));
  cast_shadows(scene.objects, scene.lights);
  const std::vector<float> shared = drawn({});
  constexpr double of_a_shadow = 0.002;  // The limit on diffuse light.
  EXPECT_GT(error(open, shared), 0.1);
  EXPECT_LT(error(shared, drawn({.illuminance = true})), of_a_shadow);
  EXPECT_LT(error(shared, drawn({.by_reference = Laws()})), of_the_fit + of_a_shadow);
}

// A sun shines down past a roof that covers the nearer half of the view ray. Even fog then sends E / 4 pi of the light
// that it takes out of the lit half; a pane that stops a quarter of the view stands where that half starts.
TEST(RenderedFog, DimsWhatIsBehindItAndGlowsOnlyInAShaft) {
  Gpu gpu({});
  const Material glowing{.base_color = {0, 0, 0}, .emissive = {2, 2, 2}, .specular = 0};
  const auto veil = std::make_shared<MaterialMaps>(MaterialMaps{.alpha = 0.25, .blended = true});
  Scene scene{{{quad_mesh(1, 1), placed_at({0, 0, -4}), glowing},
               {quad_mesh(1, 1), placed_at({0, 0, -2}), {.base_color = {0, 0, 0}, .specular = 0}, veil},
               {quad_mesh(2, 2), placed_at({0, 1, -1}, {0, 1, 0})}},
              {{.type = LightType::directional, .direction = {0, -1, 0}, .intensity = 40 * pi}},
              {.position = {0, 0, 0}, .target = {0, 0, -1}, .vertical_fov_degrees = 0.1, .width = 1, .height = 1}};
  const Fog fog{.extinction = 0.25};
  const auto nits = [&](const std::optional<Laws>& by_reference) {
    return render(gpu, scene, {.fog = fog, .by_reference = by_reference}).nits.values[0];
  };
  const double shaft = 0.75 * (2 * std::exp(-1) + 10 * (std::exp(-0.5) - std::exp(-1)));
  const double under_the_roof = 10 * (1 - std::exp(-0.5));
  EXPECT_NEAR(nits({}), shaft + under_the_roof, 1e-3 * shaft);
  cast_shadows(scene.objects, scene.lights);
  EXPECT_NEAR(nits({}), shaft, 0.01 * shaft);  // Its edge is placed to one step of 256.
  EXPECT_NEAR(nits(Laws()), shaft, 1e-3 * shaft);
}

TEST(Verification, PassesTheCoreAndFailsARenderThatIsSlightlyOut) {
  GpuSource source({}, std::nullopt);
  const ScratchDir out;
  const Material leaf{
      .base_color = {0.2, 0.7, 0.1}, .clearcoat = 1, .clearcoat_roughness = 0.2, .diffuse_transmission = 0.4};
  Scene scene{
      {{sphere_mesh(1.5), Mat4(1), leaf}}, {lamp({2, 2, 3}, 50), lamp({-3, 0, -2}, 50)}, {.width = 24, .height = 24}};
  const auto failures = [&](double error) {
    SampleGrid samples(24, 24, 144, 1);
    // The reference is told of lamps that differ a little from those that were rendered.
    const Rendering rendering = render(source.gpu(), scene, {.samples = &samples});
    StagedScene told{scene, {"front", "back"}};
    told.scene.lights.back().intensity *= 1 + error;
    return failed_checks(verify(source, told, {}, samples, rendering, out.path()));
  };
  EXPECT_THAT(failures(0), IsEmpty());
  EXPECT_THAT(failures(0.002), ElementsAre("render diffuse", "render specular"));
  scene.lights = {lamp({0, 0, 3}, 0)};
  EXPECT_THAT(error_of([&] { failures(0); }), HasSubstr("nothing to verify"));
}

}  // namespace
}  // namespace lux
