// A face just past the terminator cannot see a small light at all. A large sphere in the same place rises over its
// horizon, and lights it by a known amount.
#include <cmath>

#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr double distance = 5;
constexpr Vec3 to_light(1, 0, 0);
constexpr std::size_t past_terminator_degrees = 95;
constexpr double nits = 100;

// The form factor of a sphere that the horizon cuts, for a normal `tilt` from its centre (Snyder 1996, "Area light
// sources for real-time graphics").
double cut_sphere_form_factor(double radius, double tilt) {
  const double sin_half_angle = radius / distance;
  const double cos_half_angle = std::sqrt(1 - sin_half_angle * sin_half_angle);
  const double cos_arc = -cos_half_angle / (sin_half_angle * std::tan(tilt));
  const double half_chord = std::sin(tilt) * std::sqrt(1 - cos_arc * cos_arc) * sin_half_angle;
  return (std::cos(tilt) * std::acos(cos_arc) * sin_half_angle * sin_half_angle - cos_half_angle * half_chord +
          std::atan(half_chord / cos_half_angle)) /
         pi;
}

double wrapped_cosine(double radius, double tilt) {
  return (std::cos(tilt) + radius / distance) / (1 + radius / distance);
}

// Returns the luminance of the face past the terminator.
double check_profile(Probe& probe, const std::string& name, double radius, Model model) {
  Light light = placed(sphere(radius), distance * to_light, model);
  light.intensity = nits;
  std::vector<Case> tilts;  // Case i is tilted by i degrees.
  for (int tilt = 0; tilt <= 180; ++tilt) {
    tilts.push_back({light, {.normal = {std::cos(radians(tilt)), 0, std::sin(radians(tilt))}}});
  }
  const Frame& profile = probe.measure(name + " tilts", tilts);
  probe.expect_match(name + ", at every tilt", profile, tolerance::exact_diffuse);
  probe.plot(name, profile, profile.judged(), "degrees from the light",
             [](std::size_t pixel) { return static_cast<double>(pixel); });
  probe.expect_match(name + ", on a ball", probe.render(name, ball_lit_by(light, 0.5)), tolerance::exact_diffuse);
  return profile.rendered[past_terminator_degrees].g;
}

void sphere_wrap(Probe& probe) {
  probe.allow_restaging(1);
  for (const Model model : {Model::physical, Model::wrap}) {
    probe.section(name_of(model), [&] {
      const double tilt = radians(past_terminator_degrees);
      const double share = model == Model::wrap ? wrapped_cosine(3, tilt) : cut_sphere_form_factor(3, tilt);
      probe.expect("small, past the terminator", check_profile(probe, "small", 0.01, model), "nits")
          .near(0, tolerance::exact);
      probe.expect("large, past the terminator", check_profile(probe, "large", 3, model), "nits")
          .near(nits * share, tolerance::exact_diffuse);
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"sphere_wrap", "A large sphere lights past the terminator, and a small one does not.",
                          "the closed form of a sphere cut by the horizon; the reference"},
                         lux::sphere_wrap);
}
