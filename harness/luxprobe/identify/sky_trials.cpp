#include "luxprobe/identify/sky_trials.h"

#include <cmath>

#include "luxprobe/probe/skies.h"
#include "luxprobe/reference/random_cases.h"

namespace lux::identification {

bool has_environments(const Support& support) { return support.lights && support.lights->contains("environment"); }

Trial sky_trial(Output lobe) {
  reference::RandomCases random(18);
  const Light sky = lobe == Output::diffuse ? sunny_sky("sun", 128, {0.6, 0.35}, 500).light : studio_sky();
  const Rgb f0(lobe == Output::diffuse ? 0.04 : 1);
  Trial trial{.most_pictures = 1};
  // Each roughness and view has a gain of its own, which takes up the lobe's albedo. Diffuse lobes differ in just that.
  for (const double roughness : {0.25, 0.5, 0.75}) {
    for (const double view_degrees : {30.0, 65.0}) {
      if (lobe == Output::specular || trial.series.empty()) trial.series.emplace_back();
      for (int i = 0; i < 24; ++i) {
        const Vec3 normal = random.direction();
        const Vec3 view = random.around(normal, std::cos(radians(view_degrees)));
        trial.series.back().push_back({sky, {.normal = normal, .view = view, .roughness = roughness, .f0 = f0}});
      }
    }
  }
  return trial;
}

}  // namespace lux::identification
