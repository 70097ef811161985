#include "luxprobe/lights/units.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "luxprobe/lights/emitter_shape.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/image_sums.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/lights/photometry.h"
#include "luxprobe/lights/refusal.h"
#include "luxprobe/lights/validation.h"
#include "luxprobe/model/luminaire.h"

namespace lux::gpu {
namespace {

using glm::clamp;
using glm::max;
using glm::min;

#include "luxprobe/falloff.glsl"

}  // namespace
}  // namespace lux::gpu

namespace lux {
namespace {

std::string_view unit_of(LightType type) {
  if (type == LightType::directional) return "lux";
  return is_punctual(type) ? "candela" : "nits";
}

void require_unit(const Light& light, std::string_view unit) {
  if (unit != unit_of(light.type)) {
    refuse("{} lights are measured in {}, not {}", name_of(light.type), unit_of(light.type), unit);
  }
}

// The luminance that the light's colour leaves of its image's.
double passed_by(const Rgb& color, const Light& light) {
  const Rgb mean = mean_of_image(light);
  return !is_textured(light) || mean == Rgb(0) ? luminance(color) : luminance(color * mean) / luminance(mean);
}

double metered(const Light& light, std::string_view unit) {
  require_unit(light, unit);
  return passed_by(light.color, light) * white_intensity(light) * luminaire_gain(light);
}

// Leaves the light as it was if the value is refused.
void set_brightness(Light& light, double intensity, std::optional<double> lumens) {
  Light changed = light;
  changed.color = with_luminance(light.color, 1);
  if (is_textured(light) && passed_by(changed.color, light) > 0) changed.color /= passed_by(changed.color, light);
  changed.intensity = intensity;
  changed.lumens = lumens;
  validate(changed);
  light = changed;
}

void set_metered(Light& light, std::string_view unit, double value) {
  require_unit(light, unit);
  if (luminaire_gain(light) == 0) refuse("the image is black, so no intensity gives {} {}", value, unit);
  set_brightness(light, value / luminaire_gain(light), std::nullopt);
}

}  // namespace

double luminance(const Rgb& color) { return glm::dot(color, Rgb(0.2126, 0.7152, 0.0722)); }

Rgb with_luminance(const Rgb& color, double wanted) {
  return color == Rgb(0) ? Rgb(wanted) : color / luminance(color) * wanted;
}

double luminaire_gain(const Light& light) {
  if (has_profile(light)) return photometry_of(light.profile).peak_candela;
  return is_textured(light) ? luminance(mean_of_image(light)) : 1;
}

double lumens_per_peak_candela(const Light& light) {
  if (has_profile(light)) return photometry_of(light.profile).lumens / luminaire_gain(light);
  if (const EmitterShape* shape = emitter_shape(light.type)) return shape->lumens_per_peak_candela(light);
  if (!is_placed(light.type)) refuse("{} lights have no position, and so no lumens", name_of(light.type));
  return 1 / (light.type == LightType::spot ? spot_candela_from_lumens(1) : point_candela_from_lumens(1));
}

double white_peak_candela(const Light& light) {
  if (light.lumens) return *light.lumens / lumens_per_peak_candela(light);
  return (is_emitter(light.type) ? light.intensity * shown_area(light) : light.intensity) * luminaire_gain(light);
}

double white_intensity(const Light& light) {
  if (!light.lumens) return light.intensity;
  const double candela = white_peak_candela(light) / luminaire_gain(light);
  return is_emitter(light.type) ? candela / std::max(shown_area(light), double{gpu::LUX_MIN_AREA}) : candela;
}

double illuminance_lux(const Light& light) { return metered(light, "lux"); }
void set_illuminance_lux(Light& light, double lux) { set_metered(light, "lux", lux); }
double intensity_candela(const Light& light) { return metered(light, "candela"); }
void set_intensity_candela(Light& light, double candela) { set_metered(light, "candela", candela); }
double luminance_nits(const Light& light) { return metered(light, "nits"); }
void set_luminance_nits(Light& light, double nits) { set_metered(light, "nits", nits); }

double power_lumens(const Light& light) {
  if (light.model == Model::wrap) refuse("the wrap model has no units, so no lumens");
  return passed_by(light.color, light) * white_peak_candela(light) * lumens_per_peak_candela(light);
}

void set_power_lumens(Light& light, double lumens) { set_brightness(light, light.intensity, lumens); }

double automatic_range(double candela, double cutoff_lux) { return std::sqrt(candela / cutoff_lux); }

std::optional<double> effective_range(const Light& light) {
  if (!is_placed(light.type)) return std::nullopt;
  const bool automatic = is_punctual(light.type) && light.falloff == Falloff::windowed && light.model != Model::wrap;
  if (light.range || !automatic) return light.range;
  return automatic_range(intensity_candela(light), light.cutoff_lux);
}

double falloff_factor(const Light& light, double distance) {
  if (!is_placed(light.type)) return 1;
  const gpu::LuxLight packed = pack(light);
  const auto metres = static_cast<float>(distance);
  if (light.model == Model::wrap) return gpu::lux_wrap_falloff(metres, packed.range);
  if (is_emitter(light.type)) return gpu::lux_smooth_range_window(metres * metres, packed.range);
  return gpu::lux_falloff(packed, metres);
}

double cone_factor(const Light& light, double angle_degrees) {
  if (light.type != LightType::spot) return 1;
  return gpu::lux_cone(pack(light), static_cast<float>(std::cos(radians(angle_degrees))));
}

}  // namespace lux
