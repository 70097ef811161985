// A question as it is put to a user's shader or engine, given what its budgets declare.
#pragma once

#include "luxprobe/budget/budgets.h"
#include "luxprobe/judge/question.h"

namespace lux {

// Why no part of such a question is supported, if none is. It needs no surfaces.
std::optional<std::string> why_unsupported(std::span<const Light> lights_of_scene, Output output,
                                           const Support& support);

// Without the cases or pixels that are not supported. Throws Unavailable if that leaves none.
Question supported_part(Question question, const Support& support);

// A shader's entry point for environments says that it has them, whatever list of lights its budgets were given before.
Support with_environments(Support support);

// With the declared falloff and cone, for a shader that reads those fields.
Light as_handed_out(Light light, const Laws& laws);
Question with_declared_lights(Question question, const Conventions& conventions);

}  // namespace lux
