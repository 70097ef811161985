// The cases that tell the entries of each part apart. They depend on no answer, only on what is supported.
#pragma once

#include "luxprobe/identify/evidence.h"

namespace lux::identification {

// A white light that can be put in any direction from a surface at the origin, within what is supported.
class Lamp {
 public:
  // An emitter's half size is this share of its distance.
  Lamp(LightType type, const Support& support, double half_size = 0.2);

  // It gives about 1 lux, and is well within its range and its cone.
  Case shining(const Vec3& toward_light, Surface surface) const;

  LightType type() const { return type_; }
  double metres() const { return metres_; }

 private:
  LightType type_;
  double metres_ = 1;
  double half_metres_;
  Bounds roughness_;
};

// Any shading of this type of light at all is roughly in proportion to the truth here, and that of another type is not.
Trial presence_trial(LightType type, const Support& support);

// Two cases each: one that any light of the type shines in, and one that needs the feature.
Trial cone_feature_trial(const Lamp& spot);
Trial two_sided_trial(const Lamp& flat);
Trial zero_size_trial(const Lamp& emitter);

// These three hold each falloff and cone that a light can name, since a shader may read those.
Trial window_trial(const Lamp& lamp);
Trial distance_trial(const Lamp& punctual);
Trial cone_trial(const Lamp& spot);

// The same for an engine that only draws. A picture has one light, so here it is the surface that moves, and the window
// shows only under a known law of distance.
Trial drawn_window_trial(const Lamp& lamp);
Trial drawn_distance_trial(const Lamp& punctual);
Trial drawn_cone_trial(const Lamp& spot);

Trial diffuse_trial(const Lamp& lamp);
Trial energy_trial(const Lamp& lamp);
// Energy compensation is a gain for each view and roughness; a series for each leaves it out.
Trial masking_trial(const Lamp& lamp, bool by_view);
Trial drawn_masking_trial(const Lamp& lamp);  // In close-ups, since only they keep a series to one view.
Trial roughness_trial(const Lamp& lamp, double roughest, Output lobe);
Trial fresnel_trial(const Lamp& lamp);
Trial f90_trial(const Lamp& lamp);
Trial tube_trial(const Lamp& tube);

}  // namespace lux::identification
