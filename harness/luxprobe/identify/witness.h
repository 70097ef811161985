// Whoever is being identified: a shader that answers for any case, or an engine that has drawn pictures of some.
#pragma once

#include <functional>

#include "luxprobe/judge/observation.h"

namespace lux::identification {

struct Testimony {
  Question question;  // As it was answered. An engine's cases are restaged, and not all are covered.
  Observation observation;
};

struct Witness {
  std::function<Testimony(Question)> ask;
  // Its pictures were drawn beforehand, so no question to it may depend on an answer.
  bool only_draws = false;
  bool shades_environments = false;  // One that does not cannot even be asked about them.
};

}  // namespace lux::identification
