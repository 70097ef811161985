// What an engine takes, with no harness and no Vulkan: a light in real units, packed for the GLSL core.
#include <iostream>

#include "luxprobe/lights/packing.h"
#include "luxprobe/lights/units.h"

int main() {
  lux::Light bulb{.type = lux::LightType::point};
  lux::set_power_lumens(bulb, 800);
  const lux::gpu::LuxLight for_the_shader = lux::pack(bulb);
  std::cout << lux::intensity_candela(bulb) << " cd, in " << sizeof for_the_shader << " bytes\n";
}
