// Faults that engines have shipped, each as a change to the question that the reference is asked.
#include <algorithm>
#include <cmath>

#include "luxprobe/diagnosis/patterns.h"
#include "luxprobe/image/color.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/reference/reference.h"

namespace lux::diagnosis {
namespace {

// Some suspect or other fits fewer wrong readings than this by chance.
constexpr std::size_t fewest_wrong = 4;

// One light on one surface, to be bent by a suspect.
struct Trial {
  Light light;
  Surface surface;
  Output output;

  double distance() const { return glm::distance(light.position, surface.position); }

  Rgb value() const {
    const reference::Request request{.specular = output == Output::specular, .relative_error = 1e-3};
    return output_of(reference::evaluate(light, surface, request).value, output);
  }
  template <typename T>
  Rgb with(T Light::* field, const std::type_identity_t<T>& changed) const {
    Trial trial = *this;
    trial.light.*field = changed;
    return trial.value();
  }
  template <typename T>
  Rgb with(T Surface::* field, const std::type_identity_t<T>& changed) const {
    Trial trial = *this;
    trial.surface.*field = changed;
    return trial.value();
  }
  Rgb with_falloff_times(double factor) const { return value() * (is_punctual(light.type) ? factor : 1); }
  Rgb with_scaled(std::initializer_list<double Light::*> fields, double factor) const {
    Trial trial = *this;
    for (const auto field : fields) trial.light.*field *= factor;
    trial.light.inner_degrees = std::min(trial.light.inner_degrees, 180.0);
    trial.light.outer_degrees = std::min(trial.light.outer_degrees, 180.0);
    return trial.value();
  }
  Rgb from_below() const { return output == Output::diffuse ? with(&Surface::normal, -surface.normal) : Rgb(0); }
};

Rgb with_sides_swapped(Trial trial) {
  std::swap(trial.light.width, trial.light.height);
  return trial.value();
}

Rgb as_a_point(Trial trial) {
  constexpr double shrink = 1e-7;
  if (is_emitter(trial.light.type)) trial.light.intensity /= shrink * shrink;
  return trial.with_scaled({&Light::width, &Light::height, &Light::radius, &Light::length}, shrink);
}

Rgb with_range_from_centre(Trial trial) {
  if (!trial.light.range || !is_emitter(trial.light.type)) return trial.value();
  const double window = std::max(1 - std::pow(trial.distance() / *trial.light.range, 4), 0.0);
  return trial.with(&Light::range, std::nullopt) * window * window;
}

// The curve that three.js puts in place of clipping, from the unclipped vector irradiance alone.
Rgb with_approximate_horizon(Trial trial) {
  const Light& light = trial.light;
  if (trial.output != Output::diffuse || !is_emitter(light.type) || light.lumens) return trial.value();
  const Rgb nits = glm::max(light.color * light.intensity, 1e-300);
  const Rgb length = reference::evaluate(light, trial.surface, {.specular = false}).facing / nits;
  const Rgb along_normal = (trial.value() - trial.from_below()) / nits;
  return nits * glm::max((length * length + along_normal) / (length + 1.0), 0.0);
}

Rgb with_window_from(Trial trial, Falloff from, Falloff to) {
  return trial.with(&Light::falloff, trial.light.falloff == from ? to : trial.light.falloff);
}

// A shader is given the colour times the intensity, so it may split them again at the brightest channel.
Rgb with_srgb_color(Trial trial, bool normalised) {
  const Rgb& color = trial.light.color;
  const double top = normalised ? std::max({color.r, color.g, color.b, 1e-300}) : 1;
  const auto decode = [&](double channel) { return top * srgb_decode(channel / top); };
  return trial.with(&Light::color, {decode(color.r), decode(color.g), decode(color.b)});
}

struct Suspect {
  std::string_view finding;
  Rgb (*value)(Trial);
};

constexpr Suspect suspects[] = {
    {"lit from behind: is the one-sided test missing?", [](Trial t) { return t.with(&Light::two_sided, true); }},
    {"dark behind a two-sided light: is two_sided ignored?", [](Trial t) { return t.with(&Light::two_sided, false); }},
    {"the light shines backward: is its direction taken as pointing to it?",
     [](Trial t) { return t.with(&Light::direction, -t.light.direction); }},
    {"the falloff is 1/d, not 1/d^2", [](Trial t) { return t.with_falloff_times(t.distance()); }},
    {"there is no inverse square", [](Trial t) { return t.with_falloff_times(t.distance() * t.distance()); }},
    {"the falloff is 1/(d^2 + 1), not 1/d^2",
     [](Trial t) { return t.with_falloff_times(1 / (1 + std::pow(t.distance(), -2))); }},
    {"the range window is not squared, as in glTF",
     [](Trial t) { return with_window_from(t, Falloff::windowed, Falloff::gltf); }},
    {"glTF's range window is squared", [](Trial t) { return with_window_from(t, Falloff::gltf, Falloff::windowed); }},
    {"the range is ignored", [](Trial t) { return t.with(&Light::range, 1e18); }},
    {"the range is measured from the centre, not from the nearest point", with_range_from_centre},
    {"the cone is twice as wide: full angles taken as half angles?",
     [](Trial t) { return t.with_scaled({&Light::inner_degrees, &Light::outer_degrees}, 2); }},
    {"the cone is half as wide: half angles halved again?",
     [](Trial t) { return t.with_scaled({&Light::inner_degrees, &Light::outer_degrees}, 0.5); }},
    {"the cone's edge is a smoothstep", [](Trial t) { return t.with(&Light::cone, Cone::smoothstep); }},
    {"the cone's edge is linear", [](Trial t) { return t.with(&Light::cone, Cone::linear); }},
    {"the cone's edge is squared", [](Trial t) { return t.with(&Light::cone, Cone::squared); }},
    {"the radius is twice too large: a diameter taken as a radius?",
     [](Trial t) { return t.with_scaled({&Light::radius}, 2); }},
    {"the radius is half its size: a radius taken as a diameter?",
     [](Trial t) { return t.with_scaled({&Light::radius}, 0.5); }},
    {"the light is twice its size: whole extents taken as half extents?",
     [](Trial t) { return t.with_scaled({&Light::width, &Light::height, &Light::length}, 2); }},
    {"the light is half its size: extents halved twice?",
     [](Trial t) { return t.with_scaled({&Light::width, &Light::height, &Light::length}, 0.5); }},
    {"width and height are swapped", with_sides_swapped},
    {"the emitter is shaded as a point light at its centre", as_a_point},
    {"wrong only where the light is partly below the horizon: is it not clipped there?",
     [](Trial t) { return glm::max(t.value() - t.from_below(), 0.0); }},
    {"too bright near the horizon: the light is not clipped there, but faded as a sphere would be",
     with_approximate_horizon},
    {"light from below the horizon counts too: abs(n.l) for max(n.l, 0)?",
     [](Trial t) { return t.value() + t.from_below(); }},
    {"the highlight is too wide: is roughness not squared?",
     [](Trial t) { return t.with(&Surface::roughness, std::sqrt(t.surface.roughness)); }},
    {"the highlight is too sharp: is roughness squared twice?",
     [](Trial t) { return t.with(&Surface::roughness, t.surface.roughness * t.surface.roughness); }},
    {"there is no Fresnel: the highlight is f0 at every angle",
     [](Trial t) { return t.output == Output::specular ? t.surface.f0 * t.with(&Surface::f0, Rgb(1)) : t.value(); }},
    {"the light's colour is decoded from sRGB, but it is linear already",
     [](Trial t) { return with_srgb_color(t, false); }},
    {"the light's tint is decoded from sRGB, but it is linear already",
     [](Trial t) { return with_srgb_color(t, true); }},
    {"red and blue are swapped",
     [](Trial t) { return t.with(&Light::color, {t.light.color.b, t.light.color.g, t.light.color.r}); }},
    {"the light's colour is lost: only its luminance is used",
     [](Trial t) { return t.with(&Light::color, Rgb(luminance(t.light.color))); }}};

// What a shader is handed: lumens and the automatic range are settled before it can get anything wrong.
Light resolved(Light light) {
  if (light.model == Model::wrap || !is_placed(light.type)) return light;
  light.range = effective_range(light);
  if (is_emitter(light.type) && emitting_area(light) == 0) return light;
  light.intensity = white_intensity(light);
  light.lumens.reset();
  return light;
}

// Each reading must be ten times nearer to the suspect's value than to the truth, or as near as noise allows.
bool explains(const Suspect& suspect, const Readings& readings) {
  if (readings.empty()) return true;
  constexpr std::size_t most_tried = 96;
  const std::size_t tried = std::min(readings.size(), most_tried);
  double misses_left = readings.front().outliers() * static_cast<double>(tried);
  for (std::size_t i = 0; i < tried && misses_left >= 0; ++i) {
    const Reading& reading = readings[i * readings.size() / tried];
    Rgb value(0);
    for (const Light& light : reading.lights()) {
      value += suspect.value({resolved(light), reading.surface(), reading.frame->output});
    }
    const double allowed = std::max(std::min(reading.error, 1.0) / 10, reading.noise() * (reading.wrong() ? 0.5 : 1));
    if (reading.distance_to(value) > allowed) --misses_left;
  }
  return misses_left >= 0;
}

}  // namespace

std::vector<std::string_view> reproduced_by(const Readings& readings) {
  Readings wrong, right;
  for (const Reading& reading : readings) {
    // Where an engine's image was allowed its precision, the value is ours, and says nothing about a suspect.
    const bool excused =
        !reading.frame->as_given.empty() && reading.measured() != reading.frame->as_given[reading.pixel];
    if (!reading.frame->has_own_reference && !excused) (reading.wrong() ? wrong : right).push_back(reading);
  }
  std::vector<std::string_view> findings;
  if (wrong.size() < fewest_wrong) return findings;
  for (const Suspect& suspect : suspects) {
    if (explains(suspect, wrong) && explains(suspect, right)) findings.push_back(suspect.finding);
  }
  return findings;
}

}  // namespace lux::diagnosis
