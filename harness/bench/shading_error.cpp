// How far each model is from the reference on each shape: in figures, and as a picture.
#include <fmt/core.h>

#include <array>

#include "luxprobe/image/write.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/vulkan/gpu.h"

namespace lux {
namespace {

constexpr std::array shapes{LightType::rect, LightType::disk, LightType::sphere, LightType::tube};

struct Options {
  DeviceOptions device;
  std::optional<Path> picture;
};

// In the cases' f0, red is a metal and green a dielectric.
void print_errors(Gpu& gpu) {
  fmt::print("sum |error| / sum truth, in percent, over 4000 random emitters of half size 0.05 to 1 m at 1 m\n");
  fmt::print("{:8}{:10}{:>10}{:>10}{:>12}\n", "shape", "model", "diffuse", "metal", "dielectric");
  for (const LightType type : shapes) {
    std::vector<Case> cases = reference::RandomCases(11).take(4000, {.type = type});
    const std::vector<reference::Estimate> truths = reference::evaluate(cases);
    const auto figures = [](const Lighting& lighting) { return Vec3(lighting.diffuse.r, Vec2(lighting.specular)); };
    for (const Model model : {Model::physical, Model::sampled}) {
      for (Case& one : cases) one.light.model = model;
      const std::vector<Lighting> rendered = gpu.shade(cases);
      Vec3 error(0);
      Vec3 total(0);
      for (std::size_t i = 0; i < cases.size(); ++i) {
        error += abs(figures(rendered[i]) - figures(truths[i].value));
        total += figures(truths[i].value);
      }
      const Vec3 percent = 100.0 * error / total;
      fmt::print("{:8}{:10}{:10.2g}{:10.2g}{:12.2g}\n", name_of(type), name_of(model), percent.x, percent.y, percent.z);
    }
  }
}

// A row for each shape. The columns are the reference, physical, sampled and wrap.
RgbImage side_by_side(Gpu& gpu) {
  constexpr int width = 200;
  constexpr int height = 120;
  const Vec3 eye{0, -2.5, 1.5};
  std::vector<Surface> floor;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Vec3 ray{0.9 * ((x + 0.5) / width - 0.5), 1, -0.22 - 0.54 * (y + 0.5) / height};
      floor.push_back({.position = eye - ray * (eye.z / ray.z), .view = -ray, .roughness = 0.18, .f0 = {1, 0.8, 0.5}});
    }
  }

  RgbImage picture{4 * width, 4 * height};
  for (const LightType type : shapes) {
    std::array lights{Light{.type = type,
                            .position = {0, 3, 0.85},
                            .direction = {0.3, -1, -0.1},
                            .right = {1, 0.3, 0.2},
                            .width = 2.2,
                            .height = 1,
                            .radius = type == LightType::tube ? 0.2 : 0.7,
                            .length = 2.2}};
    std::array<std::vector<Lighting>, 4> columns;
    for (const auto& truth : reference::evaluate(lights, floor, {.relative_error = 1e-3}))
      columns[0].push_back(truth.value);
    for (const Model model : {Model::physical, Model::sampled, Model::wrap}) {
      lights[0].model = model;
      columns[1 + static_cast<std::size_t>(model)] = gpu.shade(lights, floor);
    }
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < 4 * width; ++x) {
        const int pixel = y * width + x % width;
        const glm::vec3 value = columns[static_cast<std::size_t>(x / width)][static_cast<std::size_t>(pixel)].specular;
        picture.values.insert(picture.values.end(), {value.r, value.g, value.b});
      }
    }
  }
  return picture;
}

void declare(Command command) {
  Options& options = command.options<Options>();
  add_device_options(command, options.device);
  command.add("--picture FILE.png", options.picture, "Also draw each model's highlight on a glossy floor");
  command.action([&options] {
    Gpu gpu(options.device);
    print_errors(gpu);
    if (options.picture) write_png(*options.picture, side_by_side(gpu), 0.8);
    return 0;
  });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::run_program({"shading_error", "Measures the shading models against the reference.",
                           "shading_error --picture docs/images/area-lights.png"},
                          argc, argv, lux::declare);
}
