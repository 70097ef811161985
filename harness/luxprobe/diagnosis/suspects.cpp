// Faults that engines have shipped, each as a change to the question that the reference is asked.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "luxprobe/budget/catalogue.h"
#include "luxprobe/diagnosis/luminaire_faults.h"
#include "luxprobe/diagnosis/patterns.h"
#include "luxprobe/image/color.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/reference/reference.h"

namespace lux::diagnosis {
namespace {

// Some suspect or other fits fewer wrong readings than this by chance.
constexpr std::size_t fewest_wrong = 4;

// A real fault differs from its model in some corners.
constexpr double most_unexplained = 0.2;

// One light on one surface, to be bent by a suspect.
struct Trial {
  Light light;
  Surface surface;
  Output output;
  Laws laws;

  double distance() const { return glm::distance(light.position, surface.position); }

  Rgb value() const {
    const bool specular = output == Output::specular;
    return output_of(reference::evaluate(light, surface, {!specular, specular, 1e-3, laws}).value, output);
  }
  // What a white surface that faced the light would show.
  Rgb facing() const { return reference::evaluate(light, surface, {false, false, 1e-3, laws}).facing; }
  double cosine() const { return std::max(light_cosine(light, surface), 0.0); }
  // Gives `changed` for a highlight, and leaves diffuse light alone.
  Rgb in_highlights(Rgb (*changed)(const Trial&)) const {
    return output == Output::specular ? changed(*this) : value();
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
    // A shader knows an angle by its cosine.
    for (double* angle : {&trial.light.inner_degrees, &trial.light.outer_degrees})
      *angle = std::min(*angle, 360 - *angle);
    return trial.value();
  }
  Rgb from_below() const {
    return output == Output::diffuse && light.type != LightType::ambient ? with(&Surface::normal, -surface.normal)
                                                                         : Rgb(0);
  }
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

// The curve that three.js puts in place of clipping, from the unclipped vector irradiance alone.
Rgb with_approximate_horizon(Trial trial) {
  const Light& light = trial.light;
  if (trial.output != Output::diffuse || !is_emitter(light.type) || light.lumens) return trial.value();
  const Rgb nits = glm::max(light.color * light.intensity, 1e-300);
  const Rgb length = trial.facing() / nits;
  const Rgb along_normal = (trial.value() - trial.from_below()) / nits;
  return nits * glm::max((length * length + along_normal) / (length + 1.0), 0.0);
}

Rgb without_the_cosine(Trial trial) { return trial.cosine() > 0 ? trial.value() / trial.cosine() : trial.value(); }

Rgb with_fresnel_on_the_view(const Trial& trial) {
  const double cosine = glm::dot(glm::normalize(trial.surface.normal), glm::normalize(trial.surface.view));
  const Rgb fresnel = glm::mix(trial.surface.f0, Rgb(1), std::pow(1 - std::clamp(cosine, 0.0, 1.0), 5));
  return fresnel * trial.with(&Surface::f0, Rgb(1));
}

// The BRDF, or with `times_cosine` its product with n.l, stops at 1.
Rgb with_saturated_brdf(const Trial& trial, bool times_cosine) {
  return glm::min(trial.value(), pi * trial.facing() * (times_cosine ? 1 : trial.cosine()));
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
    {R"(the falloff is 1/d, not 1/d^2; if that is meant, declare distance = "power" and exponent = 1)",
     [](Trial t) { return t.with_falloff_times(t.distance()); }},
    {R"(there is no inverse square; if that is meant, declare distance = "power" and exponent = 0)",
     [](Trial t) { return t.with_falloff_times(t.distance() * t.distance()); }},
    {"the falloff is 1/d^4: is the distance applied twice?",
     [](Trial t) { return is_placed(t.light.type) ? t.value() / (t.distance() * t.distance()) : t.value(); }},
    {"n.l is missing", without_the_cosine},
    {"n.l is applied twice", [](Trial t) { return t.value() * t.cosine(); }},
    {"the cone is twice as wide: full angles taken as half angles?",
     [](Trial t) { return t.with_scaled({&Light::inner_degrees, &Light::outer_degrees}, 2); }},
    {"the cone is ignored",
     [](Trial t) { return t.light.type == LightType::spot ? t.with(&Light::type, LightType::point) : t.value(); }},
    {"the cone is half as wide: half angles halved again?",
     [](Trial t) { return t.with_scaled({&Light::inner_degrees, &Light::outer_degrees}, 0.5); }},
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
    {"Fresnel is 1: f0 is ignored",
     [](Trial t) { return t.in_highlights([](const Trial& u) { return u.with(&Surface::f0, Rgb(1)); }); }},
    {"Fresnel is taken on n.v, not on v.h", [](Trial t) { return t.in_highlights(with_fresnel_on_the_view); }},
    {"the BRDF is saturated, which cuts off its peak", [](Trial t) { return with_saturated_brdf(t, false); }},
    {"the BRDF times n.l is saturated, which cuts off its peak", [](Trial t) { return with_saturated_brdf(t, true); }},
    {"the light's colour is decoded from sRGB, but it is linear already",
     [](Trial t) { return with_srgb_color(t, false); }},
    {"the light's tint is decoded from sRGB, but it is linear already",
     [](Trial t) { return with_srgb_color(t, true); }},
    {"red and blue are swapped",
     [](Trial t) { return t.with(&Light::color, {t.light.color.b, t.light.color.g, t.light.color.r}); }},
    {"the light's colour is lost: only its luminance is used",
     [](Trial t) { return t.with(&Light::color, Rgb(luminance(t.light.color))); }},
    {"f0's colour is lost: only its luminance is used",
     [](Trial t) { return t.with(&Surface::f0, Rgb(luminance(t.surface.f0))); }}};

// What a shader is handed: lumens and the automatic range are settled before it can get anything wrong.
Light resolved(Light light) {
  if (light.model == Model::wrap || !is_placed(light.type)) return light;
  light.range = effective_range(light);
  if (is_emitter(light.type) && emitting_area(light) == 0) return light;
  light.intensity = white_intensity(light);
  light.lumens.reset();
  return light;
}

using Hypothesis = std::function<Rgb(Trial)>;

struct Agreement {
  double misses = 0;    // As a share of the readings.
  double residual = 0;  // The mean distance from the hypothesis.
};

// A wrong reading must be ten times nearer to the hypothesis than to the truth, and any as near as noise allows. Gives
// up once more than `most_misses` of them are not.
Agreement fit_of(const Hypothesis& hypothesis, const Readings& readings, const Laws& laws, double most_misses) {
  // The reference takes fifty times as long over an image.
  const bool is_slow = !readings.empty() && std::ranges::any_of(readings.front().lights, is_textured);
  const std::size_t most_tried = is_slow ? 40 : 192;
  const std::size_t tried = std::min(readings.size(), most_tried);
  Agreement fit;
  for (std::size_t i = 0; i < tried && fit.misses <= most_misses; ++i) {
    const Reading& reading = readings[i * readings.size() / tried];
    Rgb value(0);
    for (const Light& light : reading.lights)
      value += hypothesis({resolved(light), reading.surface, reading.output, laws});
    const double allowed = std::max(std::min(reading.error, 1.0) / 10, reading.noise() * (reading.wrong() ? 0.5 : 1));
    const double distance = reading.distance_to(value);
    fit.misses += distance > allowed ? 1 / static_cast<double>(tried) : 0;
    fit.residual += std::min(distance, allowed) / static_cast<double>(tried);
  }
  return fit;
}

}  // namespace

std::optional<std::string> reproduced_by(const Readings& readings, const Laws& laws) {
  Readings wrong, right;
  for (const Reading& reading : readings) {
    if (reading.replayable) (reading.wrong() ? wrong : right).push_back(reading);
  }
  if (wrong.size() < fewest_wrong) return std::nullopt;

  // A hypothesis that accounts for a few wrong readings may not spoil more right ones than it mends.
  const double outliers = wrong.front().outliers();
  const double spoiled =
      std::min(outliers, static_cast<double>(wrong.size()) / static_cast<double>(2 * right.size() + 1));
  std::vector<std::pair<double, std::string>> fitting;  // Each with its residual.
  const auto consider = [&](std::string finding, const Hypothesis& hypothesis) {
    const Agreement fit = fit_of(hypothesis, wrong, laws, most_unexplained);
    if (fit.misses > most_unexplained || fit_of(hypothesis, right, laws, spoiled).misses > spoiled) return;
    fitting.emplace_back(fit.residual, std::move(finding));
  };
  if (wrong.front().lights.size() == 1) {  // Then all the readings have a light of its kind.
    for (const LuminaireFault& fault : luminaire_faults(wrong.front().lights.front())) {
      consider(std::string(fault.finding), [&](Trial trial) {
        trial.light = fault.as_shaded(trial.light);
        return trial.value();
      });
    }
  }
  if (fitting.size() == 1) return fitting.front().second;
  for (const Suspect& suspect : suspects) consider(std::string(suspect.finding), suspect.value);
  const auto consider_declaring = [&](std::initializer_list<CatalogueEntry> entries) {
    Laws declared = laws;
    std::vector<std::string> words, lines;
    for (const CatalogueEntry& entry : entries) {
      if (entry.holds_in(laws)) return;
      entry.apply(declared);
      words.emplace_back(entry.words);
      lines.push_back(fmt::format(R"({} = "{}")", entry.key, entry.value));
    }
    if (declared.distance == DistanceLaw::power && laws.distance != DistanceLaw::power)
      return;  // It needs its exponent.
    consider(fmt::format("{}; if that is meant, declare {}", fmt::join(words, " and "), fmt::join(lines, " and ")),
             [&](Trial trial) {
               trial.laws = declared;
               return trial.value();
             });
  };
  for (const CatalogueEntry& entry : catalogue()) consider_declaring({entry});
  // An engine has one falloff, which may differ in both its parts from that of some probe's lights.
  if (fitting.empty()) {
    for (const CatalogueEntry& window : catalogue(LawPart::window)) {
      for (const CatalogueEntry& distance : catalogue(LawPart::distance)) consider_declaring({window, distance});
    }
  }

  std::ranges::sort(fitting);
  const bool stands_out = fitting.size() == 1 || (fitting.size() > 1 && 3 * fitting[0].first + 1e-6 < fitting[1].first);
  return stands_out ? std::optional(fitting.front().second) : std::nullopt;
}

}  // namespace lux::diagnosis
