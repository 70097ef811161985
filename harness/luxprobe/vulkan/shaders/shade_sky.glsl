// For a user's shader that has lux_shade_environment: an environment goes to that in place of lux_shade.

// Tells luxprobe of that function, whose own name is lost when it is inlined. Its id is none of a pass's.
layout(constant_id = 2040) const bool lux_has_sky_entry_point = true;

LuxLighting lux_shade_any(LuxLight lux_source, LuxSurface lux_receiver) {
  if (lux_has_sky_entry_point && lux_source.type == LUX_ENVIRONMENT) {
    return lux_shade_environment(lux_source, lux_receiver);
  }
  return lux_shade(lux_source, lux_receiver);
}

#define lux_shade lux_shade_any
