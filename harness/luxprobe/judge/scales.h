// What an error is a share of. That is the true value, except where the light fades to nothing: there a float's
// rounding is a large share of what is left, so the scale has a floor. Every such floor is in this file.
#pragma once

#include "luxprobe/judge/question.h"
#include "luxprobe/reference/reference.h"

namespace lux {

// Its light comes from many directions, so its highlight is an integral that a shader only approximates.
constexpr bool is_extended(LightType type) { return is_emitter(type) || type == LightType::environment; }

// A first-order bound on the share of one case's light that the rounding of floats may change.
double rounding_share(const Light& light, const Surface& surface, Output output, const Laws& laws);

// Each of these gives an entry for every pixel of the frame, which is black but at `pixels`.

// One lobe under the question's lights. There is an estimate for each of `pixels`. If the question may be
// ill-conditioned, each scale is raised until tolerance::conditioned of it covers what rounding can do to that case.
Values scales_of_lobe(const Question& question, const Pixels& pixels, std::span<const reference::Estimate> estimates,
                      const Laws& laws);

// For goldens, which compare two answers with each other. Empty unless the question is for emitters' highlights.
Values rounding_floors(const Question& question, const Pixels& pixels, std::span<const reference::Estimate> estimates,
                       const Laws& laws);

// Whole materials, or fog.
Values scales_of_picture(const Values& truth, const Pixels& pixels);

// The least scale in a user's own scene, from the 90th percentile of its lit pixels.
double least_scale_of_scene(double bright_nits);

// A user's own scene, which does not keep clear of hard places as a probe's does. `scales` are those of its lobe or,
// for whole materials, the true values.
Values scales_in_any_scene(const Question& question, const Values& truth, Values scales);

// Of such a scene where none of the light arrives, from what each surface would show if it faced the lights.
Values scales_in_the_dark(Values facing);

// Whether the sum of the true values is no more than the rounding of their scales.
bool is_dark_throughout(const Values& truth, const Values& scales);

// Raises `scales` for such a scene under one emitter that has an area.
Values scales_under_lone_emitter(const Question& question, Values scales);

// Raises `scales` for the diffuse light of whole materials, one for each covered pixel, under the question's emitters.
Values scales_under_emitters(const Question& question, std::span<const Material> materials, Values scales);

// Light that holds a material's highlights, which a declared least roughness may let be narrower than the core's.
Rgb scale_of_material(const Rgb& value, const Material& material, const Laws& laws);

// Raises a scale by the factor that the floors give a white surface in the same light.
Rgb scale_as_for_white(const Rgb& scale, const Rgb& white, const Rgb& scale_of_white);

// The share of a surface's light that gets past the see-through ones in front of it, for tolerance::arithmetic.
Rgb scale_of_share(const Rgb& share, bool behind_sheen);

// One case of an emitter's highlight, which a fit promises only in sum. `facing` is the reference's.
Rgb scale_of_fitted_case(const Rgb& scale, const Rgb& facing);

}  // namespace lux
