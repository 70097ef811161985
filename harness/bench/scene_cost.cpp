// Times what a scene adds to the bare light function, by the device's own clock: more lights, and whole materials.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "luxprobe/lights/packing.h"
#include "luxprobe/vulkan/gpu.h"
#include "measuring.h"

namespace lux {
namespace {

struct Options {
  DeviceOptions device;
  int side = 128;
};

std::vector<Light> panels(int count) {
  std::vector<Light> lights;
  for (int i = 0; i < count; ++i) {
    const Vec3 position(std::cos(i), std::sin(i), 2);
    lights.push_back(Light{.type = LightType::rect, .position = position, .width = 1, .height = 0.5});
  }
  return lights;
}

int run(const Options& options) {
  std::vector<gpu::LuxSurface> surfaces;
  for (int y = 0; y < options.side; ++y) {
    for (int x = 0; x < options.side; ++x) {
      surfaces.push_back(pack(Surface{.position = Vec3(x, y, 0) * (4.0 / options.side), .view = {0, -1, 1}}));
    }
  }
  Gpu gpu(options.device);
  const auto nanoseconds = [&](int count, Caller caller, const Material& material) {
    const std::vector<Light> lights = panels(count);
    const gpu::LuxMaterial packed = pack(material);
    const ShadeJob job{
        .surfaces = surfaces, .lights = lights, .caller = caller, .parameters = as_bytes(std::span(&packed, 1))};
    return 1e9 * least_device_seconds(gpu, job, 3) / count / static_cast<double>(surfaces.size());
  };

  fmt::print("{}: ns for each pixel and rect light, least of 3 rounds\n", gpu.info().name);
  const auto print = [](std::string_view name, double time) { fmt::print("{:28}{:10.2f}\n", name, time); };
  for (const int count : {10, 100, 1000})
    print(fmt::format("{} lights", count), nanoseconds(count, Caller::direct, {}));
  print("plain material, lux_plain", nanoseconds(10, Caller::plain_material, {}));
  print("plain material", nanoseconds(10, Caller::material, {}));
  print("clearcoat", nanoseconds(10, Caller::material, {.clearcoat = 1}));
  print("sheen", nanoseconds(10, Caller::material, {.sheen_color = Rgb(1)}));
  return 0;
}

void declare(Command command) {
  Options& options = command.options<Options>();
  add_device_options(command, options.device);
  command.add("--side N", options.side, "Of the square frame, in pixels").between(4, 4096);
  command.action([&options] { return run(options); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::run_program({"scene_cost", "Times many lights and whole materials on a device.", "scene_cost --side 256"},
                          argc, argv, lux::declare);
}
