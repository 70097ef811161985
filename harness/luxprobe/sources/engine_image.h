// Another engine's image, with due allowance for what a file cannot keep.
#pragma once

#include <functional>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/image/image.h"
#include "luxprobe/judge/observation.h"

namespace lux::exchange {

inline constexpr double drift_pixels = 1.0 / 16;  // Vulkan, OpenGL and WebGL may all snap vertices this coarsely.

// The file holds nits x the conventions' scale, in the primaries and the unit that it declares; if it holds codes,
// times `png_exposure` too. Throws if it is not of the camera's size, or leaves open which of its layers is meant.
Observation observation_of_image(const Image& image, const std::string& file, const Camera& camera,
                                 const std::function<double()>& png_exposure, const Conventions& conventions);

}  // namespace lux::exchange
