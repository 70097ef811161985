#include "luxprobe/lights/editing.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "luxprobe/base/number_in.h"
#include "luxprobe/lights/emitter_shape.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/lights/refusal.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/lights/validation.h"
#include "luxprobe/model/luminaire.h"

namespace lux {
namespace {

bool is_shape(LightType type) { return type == LightType::point || is_emitter(type); }

const Property<Light>& find_property(std::string_view name) {
  std::string names = "shape";
  for (const Property<Light>& property : light_properties()) {
    if (property.name == name) return property;
    names.append(", ").append(property.name);
  }
  refuse("no light has a property \"{}\": choose from {}", name, names);
}

LightType shape_of(const Light& light) { return is_emitter(light.type) ? light.type : LightType::point; }

LightType to_shape(const PropertyValue& value) {
  std::string choices;
  for (const LightType type : light_types) {
    if (!is_shape(type)) continue;
    if (value == PropertyValue(name_of(type)) || value == PropertyValue(static_cast<double>(type))) return type;
    choices += fmt::format("{}{} ({})", choices.empty() ? "" : ", ", name_of(type), static_cast<int>(type));
  }
  if (const auto* name = std::get_if<std::string_view>(&value)) {
    refuse("shape cannot be \"{}\": choose from {}", *name, choices);
  }
  refuse("shape must be the name or id of one of these: {}", choices);
}

// The new shape may need an axis that the old one ignored, and that is therefore not yet square to the other.
void square_up_axes(Light& light) {
  const bool along_right = traits_of(light.type).has.right && !has_direction(light.type);
  const Vec3& leading = along_right ? light.right : light.direction;
  Vec3& following = along_right ? light.direction : light.right;
  const Vec3 axis = unit_vector(leading);
  const Vec3 across = glm::cross(axis, unit_vector(following));
  following = glm::length(across) > 1e-3 ? glm::normalize(glm::cross(across, axis))
                                         : axes_of({.type = LightType::disk, .direction = axis}).right;
}

void set_extent(Light& light, double extent) {
  light.width = light.height = light.radius = light.length = 0;
  if (const EmitterShape* shape = emitter_shape(light.type)) shape->set_extent(light, extent);
}

void set_peak_candela(Light& light, double candela) {
  // Nits cannot say how bright an emitter of no area is.
  const double intensity = (is_emitter(light.type) ? candela / shown_area(light) : candela) / luminaire_gain(light);
  if (light.lumens || !(intensity * std::max({light.color.r, light.color.g, light.color.b, 1.0}) <= max_intensity)) {
    light.lumens = candela * lumens_per_peak_candela(light);
  } else {
    light.intensity = intensity;
  }
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  return first == text.npos ? "" : text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first);
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return number_in<double>(text);
}

Vec3 parse_vector(std::string_view text) {
  std::string_view rest = text;
  if (rest.starts_with('[') && rest.ends_with(']')) rest = rest.substr(1, rest.size() - 2);
  Vec3 vector;
  for (int axis = 0; axis < 3; ++axis) {
    const std::size_t end = axis < 2 ? rest.find(',') : rest.size();
    const std::optional<double> number = end == rest.npos ? std::nullopt : parse_number(rest.substr(0, end));
    if (!number) refuse("\"{}\" is not three numbers, such as 1,0.5,0; a decimal takes a point, not a comma", text);
    vector[axis] = *number;
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return vector;
}

}  // namespace

PropertyValue get_property(const Light& light, std::string_view name) {
  if (name == "shape") return static_cast<double>(shape_of(light));
  const Property<Light>& property = find_property(name);
  if (!property.belongs_to(light)) return 0.0;
  if (name == "intensity") return white_intensity(light);
  if (name == "lumens" && !light.lumens && light.model != Model::wrap) {
    return white_peak_candela(light) * lumens_per_peak_candela(light);
  }
  return property.get(light);
}

bool set_property(Light& light, std::string_view name, const PropertyValue& value) {
  if (name == "shape") {
    const LightType shape = to_shape(value);
    if (is_placed(light.type)) light = with_shape(light, shape);
    return is_placed(light.type);
  }
  if (name == "type") refuse("type cannot be set, since the light's unit would change with it: set shape");
  const Property<Light>& property = find_property(name);
  if (!property.belongs_to(light)) return false;

  Light changed = light;
  property.store(changed, value, name);
  if (is_luminaire(changed) && !properties_of(light).right) square_up_axes(changed);
  if (name == "intensity") changed.lumens.reset();
  if (name == "lumens" && !changed.lumens) changed.intensity = white_intensity(light);
  validate(changed);
  light = changed;
  return true;
}

std::string why_lacking(const Light& light, std::string_view name) {
  const std::string_view only_for = name == "shape" ? "" : find_property(name).only_for;
  if (!only_for.empty()) return fmt::format("{} is only for {}", name, only_for);
  return fmt::format("a {} light has no {}", name_of(light.type), name);
}

PropertyValue parse_property_value(std::string_view text) {
  text = trimmed(text);
  if (text == "true" || text == "false") return text == "true";
  if (text == "none" || text == "null") return {};
  if (text.find(',') != text.npos) return parse_vector(text);
  if (const std::optional<double> number = parse_number(text)) return *number;
  return text;
}

Light with_shape(const Light& light, LightType shape) {
  if (!is_placed(light.type)) refuse("{} lights have no shape", name_of(light.type));
  if (!is_shape(shape)) refuse("shape cannot be {}", name_of(shape));
  if (shape == shape_of(light)) return light;

  Light changed = light;
  square_up_axes(changed);
  changed.type = shape;
  if (!is_textured(changed)) changed.image = nullptr;
  if (!has_profile(changed)) changed.profile = nullptr;
  set_extent(changed, largest_extent(light));
  if (light.model != Model::wrap) set_peak_candela(changed, white_peak_candela(light));
  validate(changed);
  return changed;
}

Light scaled(const Light& light, const Vec3& scale) {
  if (!std::isfinite(scale.x + scale.y + scale.z)) refuse("scale must be finite");
  const Vec3 growth = glm::abs(scale);
  Light changed = light;
  changed.width *= growth.x;
  changed.height *= growth.y;
  changed.length *= growth.x;
  changed.radius *= std::max({growth.x, growth.y, growth.z});
  validate(changed);
  return changed;
}

}  // namespace lux
