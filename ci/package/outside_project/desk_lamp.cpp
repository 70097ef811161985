// A disk of radius r at height h gives the point below it a luminance of L r^2 / (r^2 + h^2).
#include "luxprobe/probe/probe.h"

namespace {

void desk_lamp(lux::Probe& probe) {
  lux::Light lamp = lux::placed(lux::disk(0.1), {0, 0, 0.5});
  lamp.intensity = 5200;
  const lux::Frame& desk = probe.render("desk", lux::wall_lit_by(lamp, 0.02));
  probe.expect("below the lamp", lux::luminance_at(desk, desk.rendered, {0, 0, 0}), "nits")
      .near(200, lux::tolerance::exact_diffuse);
}

}  // namespace

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv, {"desk_lamp", "Our lamp gives the desk 200 nits.", "a closed form"}, desk_lamp);
}
