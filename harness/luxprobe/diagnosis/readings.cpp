#include "luxprobe/diagnosis/readings.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/judge/measures.h"
#include "luxprobe/reference/reference.h"

namespace lux::diagnosis {

Subject Reading::subject() const {
  const Light& light = lights().front();
  return {light.type, light.model, surface().lobe, frame->output, lights().size() > 1};
}

bool Reading::approximate() const {
  return std::ranges::any_of(lights(), [&](const Light& light) {
    return is_emitter(light.type) &&
           (light.model == Model::sampled || (light.model == Model::physical && frame->output == Output::specular));
  });
}

double Reading::distance_to(const Rgb& value) const {
  const Rgb gap = glm::abs(measured() - value) / glm::max(glm::max(scale, glm::abs(measured())), 1e-300);
  return std::isfinite(gap.r + gap.g + gap.b) ? std::max({gap.r, gap.g, gap.b}) : INFINITY;
}

Readings readings_of(const Frame& frame) {
  if (frame.lights.empty() || frame.surfaces.size() != frame.size()) return {};
  Readings readings;
  for (const std::size_t pixel : frame.judged()) {
    Reading reading{&frame, pixel, frame.scale[pixel]};
    if (reading.approximate() && reading.lights().size() == 1) {
      // A fit gives up the lobe's far tail, which is dim beside the diffuse light.
      const Rgb matte = reference::evaluate(reading.lights().front(), reading.surface(), {.specular = false}).facing;
      reading.scale = glm::max(reading.scale, 0.2 * frame.brdf_gain * matte);
    }
    reading.error = reading.distance_to(reading.expected());
    readings.push_back(reading);
  }
  return readings;
}

Readings wrong_ones(const Readings& readings) {
  Readings wrong;
  std::ranges::copy_if(readings, std::back_inserter(wrong), &Reading::wrong);
  return wrong;
}

}  // namespace lux::diagnosis
