// How far a set of taps is from the reference's GGX lobe.
#pragma once

#include <array>

#include "luxprobe/model/environment_types.h"
#include "luxprobe/model/vectors.h"

namespace lux::fit {

// A row of the table, in the units of lux_tap_units. `white` and `grazing` are its weights at f0 = 1 and at f0 = 0.
enum TapField { along, level, white, grazing, across, tap_field_count };
using Tap = std::array<float, tap_field_count>;
using Taps = std::array<Tap, gpu::LUX_TAP_ROWS>;

struct LobeError {
  double under_a_sun = 0;  // Sum |error| / sum truth, over all the places where one could be; for a white metal.
  Taps slopes{};           // Of the whole loss, which takes in broader sources and a dielectric too.
};

// `jitter`, from 0 to 1 each way, shifts the grid of directions.
LobeError lobe_error(const Taps& taps, double cos_view, double roughness, const Vec2& jitter);

}  // namespace lux::fit
