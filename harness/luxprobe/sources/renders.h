// What an engine rendered of one scene: a file, or several that differ only in their seeds.
#pragma once

#include "luxprobe/base/files.h"
#include "luxprobe/budget/budgets.h"
#include "luxprobe/judge/observation.h"

namespace lux::exchange {

struct Renders {
  Observation mean;  // Its allowance is that of the files alone.
  Noise noise;
  Values spread;  // From the least of a pixel's renders to the greatest.

  // Whether they agree to within the rounding of arithmetic, and `slack`.
  bool agree_at(std::size_t pixel, const Rgb& slack) const;
};

// Throws if there is none, if they are too few to show their noise, or if one is unreadable or of another size.
Renders read_renders(const Path& folder, const std::string& probe, const std::string& frame, const Camera& camera,
                     const Conventions& conventions);

// The renders of a question's scene, or those of its pictures of point cases, as its observation.
Observation observation_of_scene(const Question& question, Renders renders);
Observation observation_of_pictures(const Question& question, std::span<const Renders> pictures, const Laws& laws);

}  // namespace lux::exchange
