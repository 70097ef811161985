#include "luxprobe/lights/slots.h"

#include <algorithm>
#include <utility>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/lights/validation.h"

namespace lux {
namespace {

Light without_range(Light light) {
  light.range = gpu::LUX_NO_RANGE;
  return light;
}

}  // namespace

double contribution(const Light& light, const ViewBounds& view) {
  validate(light);
  const double to_centre = distance(nearest_point(light, view.centre), view.centre);
  const double gap = std::max(to_centre - view.radius, 0.0);
  const double falloff = falloff_factor(light, gap);
  if (falloff == 0) return 0;
  const Light unbounded = without_range(light);
  const double window = falloff / falloff_factor(unbounded, gap);
  // A light inside the view spreads over all of it; by its peak, a spark would outrank a window.
  const double spread = gap + view.radius;
  // A white surface shows the wrap model's plain number, as it would show pi times as many lux.
  if (light.model == Model::wrap) return pi * luminance(light.color) * light.intensity * window;
  const double lumens = power_lumens(light) * window;
  if (is_punctual(light.type)) return lumens / (4 * pi) * falloff_factor(unbounded, spread);
  // An emitter of no area gets the point's 1 cm.
  return lumens / std::max(4 * pi * spread * spread + emitting_area(light), 4 * pi * 1e-4);
}

SlotAssignment assign_slots(std::span<const Light> lights, const ViewBounds& view, std::size_t slots) {
  struct Candidate {
    std::pair<double, double> worth;  // Within its range, and without one.
    std::size_t index;
  };
  std::vector<Candidate> candidates;
  SlotAssignment assignment;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (!is_placed(lights[i].type)) {
      assignment.kept.push_back(i);
      continue;
    }
    candidates.push_back({{contribution(lights[i], view), contribution(without_range(lights[i]), view)}, i});
  }
  std::ranges::sort(candidates, [](const Candidate& a, const Candidate& b) {
    return a.worth != b.worth ? a.worth > b.worth : a.index < b.index;
  });
  for (std::size_t rank = 0; rank < candidates.size(); ++rank) {
    (rank < slots ? assignment.kept : assignment.dropped).push_back(candidates[rank].index);
  }
  std::ranges::sort(assignment.kept);
  std::ranges::sort(assignment.dropped);
  return assignment;
}

}  // namespace lux
