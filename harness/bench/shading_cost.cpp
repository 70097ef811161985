// Times each model on each shape by the device's own clock: a floor that fills the frame, under 16 lights.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "ltc.h"
#include "luxprobe/lights/editing.h"
#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/vulkan/gpu.h"
#include "measuring.h"
#include "point_only_frag.h"

namespace lux {
namespace {

constexpr int light_count = 16;

struct Options {
  DeviceOptions device;
  int height = 1080;
  int rounds = 3;
  bool compute = false;
  std::optional<Path> ltc_tables;
};

// Roughness runs through its whole range across the frame, and the view from steep to grazing up it. Other lobes
// stop short of roughness 1, where anisotropy does nothing.
std::vector<gpu::LuxSurface> floor_pixels(int width, int height, Lobe lobe = Lobe::ggx) {
  const Vec3 eye{0, -7, 1.7};
  std::vector<gpu::LuxSurface> surfaces;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Vec2 place{(x + 0.5) / width, (y + 0.5) / height};
      const Vec3 position{12.0 * (place - 0.5), 0};
      surfaces.push_back(pack(Surface{.position = position,
                                      .view = eye - position,
                                      .roughness = place.x * (lobe == Lobe::ggx ? 1 : 0.9),
                                      .lobe = lobe,
                                      .anisotropy = 0.7}));
    }
  }
  return surfaces;
}

// A ring of lights that face its middle. The floor cuts the lowest of them.
std::vector<Light> ring_of(LightType type, Model model) {
  std::vector<Light> lights;
  for (int i = 0; i < light_count; ++i) {
    const double angle = 2 * pi * i / light_count;
    const Vec3 position{9 * std::cos(angle), 9 * std::sin(angle), 0.2 + i % 4};
    lights.push_back(Light{.type = type,
                           .position = position,
                           .direction = -position,
                           .right = {-position.y, position.x, 2},
                           .width = 2,
                           .height = 1,
                           .radius = type == LightType::tube ? 0.1 : 0.6,
                           .length = 2,
                           .model = model});
  }
  return lights;
}

// Coloured waves of every size, with two bare bulbs.
std::shared_ptr<const LightImage> busy_image() {
  LightImage image{.width = 512, .height = 256};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const bool in_bulb = std::hypot(x % 256 - 100, y - 80) < 6;
      image.texels.emplace_back(
          in_bulb ? Rgb(100) : Rgb(1 + std::sin(1e-3 * x * x), 1 + std::sin(1e-3 * x * y), 1 + std::sin(0.1 * y)));
    }
  }
  return checked_image(image);
}

int run(const Options& options) {
  const int width = options.height * 16 / 9;
  const auto milliseconds = [&](Gpu& gpu, std::span<const Light> lights, Stage stage, Lobe lobe = Lobe::ggx) {
    const std::vector<gpu::LuxSurface> surfaces = floor_pixels(width, options.height, lobe);
    ShadeJob job{std::span(surfaces).first(1), lights, false, stage, width};
    gpu.shade(job);  // Some drivers compile at the first draw.
    job.surfaces = surfaces;
    return 1e3 * least_device_seconds(gpu, job, options.rounds);
  };

  // Both get the lights in two passes.
  const std::vector<Light> points = ring_of(LightType::point, Model::physical);
  const auto point_milliseconds = [&](const std::optional<UserShader>& shader) {
    Gpu gpu(options.device, shader);
    return milliseconds(gpu, std::span(points).first(light_count / 2), Stage::fragment) +
           milliseconds(gpu, std::span(points).last(light_count / 2), Stage::fragment);
  };
  // In turns, and each on a new device, so that neither always runs on a warmer or a more fragmented one.
  double point_in_core = INFINITY;
  double point_alone = INFINITY;
  for (int turn = 0; turn < 2; ++turn) {
    point_in_core = std::min(point_in_core, point_milliseconds(std::nullopt));
    point_alone = std::min(point_alone, point_milliseconds(UserShader{std::string(embedded::point_only_frag)}));
  }
  {
    Gpu gpu(options.device);
    const Stage stage = options.compute ? Stage::compute : Stage::fragment;
    fmt::print("{}: {}x{}, {} lights, least of {} rounds, in ms\n", gpu.info().name, width, options.height, light_count,
               options.rounds);
    fmt::print("{:8}{:>10}{:>12}{:>10}{:>20}\n", "shape", "physical", "sampled 64", "wrap", "sampled / physical");
    for (const LightType type : measured_shapes) {
      const double physical = milliseconds(gpu, ring_of(type, Model::physical), stage);
      const double sampled = milliseconds(gpu, ring_of(type, Model::sampled), stage);
      const double wrap = milliseconds(gpu, ring_of(type, Model::wrap), stage);
      fmt::print("{:8}{:10.2f}{:12.2f}{:10.2f}{:20.2f}  (goal: {} or more)\n", name_of(type), physical, sampled, wrap,
                 sampled / physical, type == LightType::rect ? 3 : 1.5);
    }
    fmt::print("{:8}{:>18}{:>10}{:>18}  (over GGX; goal: anisotropic 2 or less)\n", "shape", "anisotropic_ggx", "sheen",
               "fresnel_diffuse");
    for (const LightType type : measured_shapes) {
      const std::vector<Light> lights = ring_of(type, Model::physical);
      const double ggx = milliseconds(gpu, lights, stage);
      const auto share = [&](Lobe lobe) { return milliseconds(gpu, lights, stage, lobe) / ggx; };
      fmt::print("{:8}{:18.2f}{:10.2f}{:18.2f}\n", name_of(type), share(Lobe::anisotropic_ggx), share(Lobe::sheen),
                 share(Lobe::fresnel_diffuse));
    }
    const std::shared_ptr<const LightImage> image = busy_image();
    for (const LightType type : {LightType::rect, LightType::disk}) {
      if (options.compute) break;
      const double sampled = milliseconds(gpu, ring_of(type, Model::sampled), stage);
      std::vector<Light> textured = ring_of(type, Model::physical);
      for (Light& light : textured) light.image = image;
      const double usual = milliseconds(gpu, textured, stage);
      // The worst case: every pixel is near each light, and needs every node.
      for (Light& light : textured) light = scaled(light, Vec3(10));
      fmt::print(
          "{} with an image, over the plain one sampled: {:.2f}  (goal: 1 or less); ten times as large: {:.2f}\n",
          name_of(type), usual / sampled, milliseconds(gpu, textured, stage) / sampled);
    }
  }
  if (options.ltc_tables) {
    const std::vector<Light> rects = ring_of(LightType::rect, Model::physical);
    const UserShader peer = Ltc(*options.ltc_tables).shader();
    double core = INFINITY;
    double ltc = INFINITY;
    for (int turn = 0; turn < 4; ++turn) {
      Gpu gpu(options.device, turn % 2 == 0 ? std::nullopt : std::optional(peer));
      double& least = turn % 2 == 0 ? core : ltc;
      least = std::min(least, milliseconds(gpu, rects, Stage::fragment));
    }
    fmt::print("rect: {:.2f} in the core, {:.2f} by the published LTC: {:.2f}  (goal: 2 or less)\n", core, ltc,
               core / ltc);
  }
  fmt::print("point: {:.2f} in the core, {:.2f} in a shader that knows only points: {:.2f}  (goal: 1.1 or less)\n",
             point_in_core, point_alone, point_in_core / point_alone);
  return 0;
}

void declare(Command command) {
  Options& options = command.options<Options>();
  add_device_options(command, options.device);
  command.add("--height N", options.height, "Of the 16:9 frame").between(9, 2160);
  command.add("--rounds N", options.rounds, "How many times to shade each frame").between(1, 100);
  command.flag("--compute", options.compute, "Time the emitters in a compute shader");
  command.add("--ltc FILE", options.ltc_tables,
              "Also time LTC, with the tables in three.js's RectAreaLightTexturesLib.js");
  command.action([&options] { return run(options); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::run_program({"shading_cost", "Times the shading models on a device.", "shading_cost --height 270"}, argc,
                          argv, lux::declare);
}
