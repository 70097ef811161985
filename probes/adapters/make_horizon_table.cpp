// Writes the lookup texture of the example engine: how much of a sphere's light is left above the horizon.
// Across, the cosine of its elevation runs from -1 to 1; down, its form factor runs from 0 to 1.
#include <algorithm>
#include <cmath>

#include "luxprobe/base/command_line.h"
#include "luxprobe/image/write.h"
#include "luxprobe/lights/shapes.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

RgbImage horizon_table() {
  constexpr int side = 128;
  RgbImage table{side, side};
  for (int y = 0; y < side; ++y) {
    const double form_factor = std::clamp(y / (side - 1.0), 1e-9, 1 - 1e-9);
    Light light = sphere(std::sqrt(form_factor));
    light.position = {0, 0, 1};
    for (int x = 0; x < side; ++x) {
      const double cosine = 2 * x / (side - 1.0) - 1;
      const Surface surface{.normal = {std::sqrt(1 - cosine * cosine), 0, cosine}};
      const double share = reference::evaluate(light, surface, {.specular = false}).value.diffuse.r / form_factor;
      table.values.insert(table.values.end(), 3, static_cast<float>(share));
    }
  }
  return table;
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  const lux::Program program{"make_horizon_table", "Writes the example engine's table",
                             "make_horizon_table horizon.exr"};
  return lux::run_program(program, argc, argv, [](lux::Command command) {
    auto& file = command.options<lux::Path>();
    command.add("FILE.exr", file, "The table").required();
    command.action([&file] {
      lux::write_exr(file, lux::horizon_table());
      return lux::exit_holds;
    });
  });
}
