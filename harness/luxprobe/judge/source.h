// Who answers a probe's questions: our core, a user's shader, or another engine's files. The probe does not know which.
#pragma once

#include <stdexcept>

#include "luxprobe/judge/observation.h"

namespace lux {

// What a source may be held to, beyond the diffuse and GGX lobes of the physical model.
enum class Ability {
  other_models,
  other_lobes,
  whole_materials,
  classic_materials,  // Those that are not glTF's metallic-roughness.
  multiple_scattering,
  fog,
  distance_field,
  compute_stage,
  views_from_below,  // Engines treat a view from below the surface in many ways, and none is wrong.
  inside_emitters,
  undeclared_environments,  // Any other source lists "environment" among its lights first.
  undeclared_luminaires,    // Likewise "image" or "profile" among its luminaires.
  undeclared_shadows,
  type_b_profiles,  // Few engines read them.
  own_rasteriser,
  host_library,  // Its lights come from luxprobe's own, so a check of that says something of it.
};

// The question cannot be asked of this source. The section that asked it becomes one check that did not run.
struct Unavailable : std::runtime_error {
  explicit Unavailable(Absence why) : std::runtime_error(why.reason), absence(std::move(why)) {}
  Absence absence;
};

class Source {
 public:
  virtual ~Source() = default;

  virtual DeviceInfo device() const = 0;

  virtual bool can(Ability /*ability*/) const { return false; }

  // For how many pixels of a frame it can be asked the hundreds of point lights that add up to an emitter.
  virtual std::size_t affordable_integrals() const { return 128; }

  // Only for speed: such lights are to come.
  virtual void expect_lights(std::span<const LightType> /*types*/, std::span<const Model> /*models*/) {}

  // The nearest scene, and the nearest point cases, that it can draw. The second throws Unavailable if there are none.
  virtual Scene drawable_scene(Scene scene, Output /*output*/, Route /*route*/) const { return scene; }
  virtual Question drawable_cases(Question question) const { return question; }

  // What each pixel of the named frame sees.
  virtual std::vector<VisiblePoint> rasterise(const std::string& frame_name, const Scene& scene) = 0;

  virtual Observation observe(const Question& question) = 0;
};

}  // namespace lux
