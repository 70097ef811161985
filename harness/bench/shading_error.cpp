// How far each model is from the reference on each shape: in figures, and as a picture.
#include <fmt/core.h>

#include <array>

#include "ltc.h"
#include "luxprobe/image/write.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/probe/published_ltc.h"
#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/vulkan/gpu.h"
#include "measuring.h"

namespace lux {
namespace {

struct Options {
  DeviceOptions device;
  std::optional<Path> picture;
  std::optional<Path> ltc_tables;
};

// In the cases' f0, red is a metal and green a dielectric.
void print_errors(Gpu& gpu, Gpu* ltc) {
  fmt::print("sum |error| / sum truth, in percent, over 4000 random emitters of half size 0.05 to 1 m at 1 m\n");
  fmt::print("{:8}{:10}{:>10}{:>10}{:>12}\n", "shape", "model", "diffuse", "metal", "dielectric");
  for (const LightType type : measured_shapes) {
    std::vector<Case> cases = reference::RandomCases(11).take(4000, {.type = type});
    const std::vector<reference::Estimate> truths = reference::evaluate(cases);
    const auto figures = [](const Lighting& lighting) { return Vec3(lighting.diffuse.r, Vec2(lighting.specular)); };
    const auto print_row = [&](std::string_view model, const std::vector<Lighting>& rendered) {
      Vec3 error(0);
      Vec3 total(0);
      for (std::size_t i = 0; i < cases.size(); ++i) {
        error += abs(figures(rendered[i]) - figures(truths[i].value));
        total += figures(truths[i].value);
      }
      const Vec3 percent = 100.0 * error / total;
      fmt::print("{:8}{:10}{:10.2g}{:10.2g}{:12.2g}\n", name_of(type), model, percent.x, percent.y, percent.z);
    };
    if (ltc != nullptr && type == LightType::rect) print_row("LTC", ltc->shade(cases));
    for (const Model model : {Model::physical, Model::sampled}) {
      for (Case& one : cases) one.light.model = model;
      print_row(name_of(model), gpu.shade(cases));
    }
  }
}

struct PeerError {
  Vec2 error{0};
  Vec2 truth{0};

  void print(std::string_view name, const Vec2& stated) const {
    const Vec2 percent = 100.0 * error / truth;
    fmt::print("{:28}{:8.3g}{:12.3g}{:8.3g}{:12.3g}\n", name, percent.x, percent.y, stated.x, stated.y);
  }
};

// The figures of published_ltc.h, of which the probe specular_accuracy allows a share.
void print_ltc_errors(const Ltc& ltc) {
  using published_ltc::bands, published_ltc::kinds;
  fmt::print("\n{:28}{:>20}{:>20}\n{:28}{:>8}{:>12}{:>8}{:>12}\n", "LTC over the true outline", "measured",
             "as the probe has it", "", "metal", "dielectric", "metal", "dielectric");
  std::array<PeerError, std::size(bands)> of_bands;
  for (const published_ltc::Kind& kind : kinds) {
    PeerError of_others, of_tubes;
    for (const LightType type : measured_shapes) {
      reference::Domain domain = kind.domain;
      domain.type = type;
      const std::vector<Case> cases = reference::RandomCases(11).take(4000, domain);
      const std::vector<reference::Estimate> truths =
          reference::evaluate(cases, {.diffuse = false, .relative_error = 1e-4});
      for (std::size_t i = 0; i < cases.size(); ++i) {
        const Vec2 truth = truths[i].value.specular;
        const Vec2 error = abs(Vec2(ltc.highlight(cases[i])) - truth);
        const auto add_to = [&](PeerError& sums) { sums = {sums.error + error, sums.truth + truth}; };
        add_to(type == LightType::tube ? of_tubes : of_others);
        for (std::size_t band = 0; band < of_bands.size() && &kind < kinds + 2; ++band) {
          if (bands[band].holds(cases[i].surface)) add_to(of_bands[band]);
        }
      }
    }
    of_others.print(kind.name, kind.published);
    of_tubes.print("  tubes", kind.published_for_tubes);
  }
  for (std::size_t band = 0; band < of_bands.size(); ++band)
    of_bands[band].print(bands[band].name, bands[band].published);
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
  for (const LightType type : measured_shapes) {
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
  command.add("--ltc FILE", options.ltc_tables,
              "Also measure LTC, with the tables in three.js's RectAreaLightTexturesLib.js");
  command.action([&options] {
    Gpu gpu(options.device);
    if (options.ltc_tables) {
      const Ltc ltc(*options.ltc_tables);
      Gpu peer(options.device, ltc.shader());
      print_errors(gpu, &peer);
      print_ltc_errors(ltc);
    } else {
      print_errors(gpu, nullptr);
    }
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
