#include "luxprobe/lights/properties.h"

#include <array>
#include <cmath>
#include <optional>
#include <type_traits>

#include "luxprobe/lights/names.h"
#include "luxprobe/lights/refusal.h"
#include "luxprobe/model/luminaire.h"
#include "luxprobe/model/surface.h"

namespace lux {
namespace {

template <typename Kind>
Kind as(const PropertyValue& value, std::string_view name, std::string_view kind_name) {
  if (!std::holds_alternative<Kind>(value)) refuse("{} must be {}", name, kind_name);
  return std::get<Kind>(value);
}

template <typename Field>
constexpr bool is_from_file = requires { typename Field::element_type; };

template <typename Field>
PropertyValue to_value(const Field& field) {
  if constexpr (std::is_enum_v<Field>) {
    return name_of(field);
  } else if constexpr (std::is_same_v<Field, std::optional<double>>) {
    return field ? PropertyValue(*field) : PropertyValue();
  } else if constexpr (is_from_file<Field>) {
    return field ? PropertyValue(field) : PropertyValue();
  } else if constexpr (std::is_same_v<Field, int>) {
    return static_cast<double>(field);
  } else {
    return field;
  }
}

template <typename Field>
Field from_value(const PropertyValue& value, std::string_view name) {
  if constexpr (std::is_enum_v<Field>) {
    return from_name<Field>(as<std::string_view>(value, name, "text"), name);
  } else if constexpr (std::is_same_v<Field, std::optional<double>>) {
    return std::holds_alternative<std::monostate>(value) ? Field() : as<double>(value, name, "a number");
  } else if constexpr (is_from_file<Field>) {
    if (std::holds_alternative<std::string_view>(value)) refuse("{} is a path, which only LightFiles can read", name);
    return std::holds_alternative<std::monostate>(value) ? Field() : as<Field>(value, name, "the path of a file");
  } else if constexpr (std::is_same_v<Field, int>) {
    const double number = as<double>(value, name, "a number");
    if (number != std::round(number) || std::abs(number) > 1e9) refuse("{} cannot be {}", name, number);
    return static_cast<int>(number);
  } else if constexpr (std::is_same_v<Field, Vec3>) {
    return as<Vec3>(value, name, "a list of three numbers");
  } else if constexpr (std::is_same_v<Field, bool>) {
    return as<bool>(value, name, "true or false");
  } else {
    return as<double>(value, name, "a number");
  }
}

// A property that is one member, as it stands.
template <auto Member, typename Owner>
constexpr Property<Owner> member(std::string_view name, bool (*belongs_to)(const Owner&),
                                 std::string_view only_for = {}) {
  return {name, belongs_to, [](const Owner& owner) { return to_value(owner.*Member); },
          [](Owner& owner, const PropertyValue& value, std::string_view property) {
            owner.*Member = from_value<std::remove_cvref_t<decltype(owner.*Member)>>(value, property);
          },
          only_for};
}

bool every_light(const Light& /*light*/) { return true; }

template <bool (*Holds)(LightType)>
bool where(const Light& light) {
  return Holds(light.type);
}

using Has = LightTraits::Properties;

template <bool Has::* Property>
bool has(const Light& light) {
  return properties_of(light).*Property;
}

bool is_spot(const Light& light) { return light.type == LightType::spot; }

bool is_directional(const Light& light) { return light.type == LightType::directional; }

bool takes_an_image(const Light& light) { return is_flat(light.type) || light.type == LightType::environment; }

bool is_classic(const Light& light) { return is_punctual(light.type) && light.falloff == Falloff::classic; }

bool needs_a_range(const Light& light) {
  return is_punctual(light.type) && light.falloff == Falloff::windowed && !light.range;
}

constexpr std::array light_table{
    member<&Light::type>("type", every_light),
    member<&Light::position>("position", where<is_placed>),
    member<&Light::direction>("direction", has<&Has::direction>),
    member<&Light::right>("right", has<&Has::right>),
    member<&Light::up>("up", has<&Has::up>),
    member<&Light::forward>("forward", has<&Has::up>),
    member<&Light::width>("width", has<&Has::width>),
    member<&Light::height>("height", has<&Has::height>),
    member<&Light::radius>("radius", has<&Has::radius>),
    member<&Light::length>("length", has<&Has::length>),
    Property<Light>{"thickness", has<&Has::thickness>, [](const Light& light) { return to_value(2 * light.radius); },
                    [](Light& light, const PropertyValue& value, std::string_view name) {
                      light.radius = from_value<double>(value, name) / 2;
                    }},
    member<&Light::angle_degrees>("angle_degrees", is_directional),
    member<&Light::two_sided>("two_sided", where<is_flat>),
    member<&Light::intensity>("intensity", every_light),
    member<&Light::lumens>("lumens", where<is_placed>),
    member<&Light::color>("color", every_light),
    member<&Light::image>("image", takes_an_image),
    member<&Light::profile>("profile", where<is_punctual>),
    member<&Light::range>("range", where<is_placed>),
    member<&Light::falloff>("falloff", where<is_punctual>),
    member<&Light::attenuation>("attenuation", is_classic, "a point or spot whose falloff is classic"),
    member<&Light::cutoff_lux>("cutoff_lux", needs_a_range, "a point or spot with the windowed falloff and no range"),
    member<&Light::inner_degrees>("inner_degrees", is_spot),
    member<&Light::outer_degrees>("outer_degrees", is_spot),
    member<&Light::cone>("cone", is_spot),
    member<&Light::model>("model", every_light),
    member<&Light::samples>("samples", every_light),
};

bool every_surface(const Surface& /*surface*/) { return true; }

template <Lobe... Lobes>
bool only_lobes(const Surface& surface) {
  return ((surface.lobe == Lobes) || ...);
}

constexpr std::array surface_table{
    member<&Surface::lobe>("lobe", every_surface),
    member<&Surface::position>("position", every_surface),
    member<&Surface::normal>("normal", every_surface),
    member<&Surface::view>("view", every_surface),
    member<&Surface::roughness>("roughness", every_surface),
    Property<Surface>{"f0", every_surface,
                      [](const Surface& surface) {
                        return surface.f0 == Rgb(surface.f0.r) ? to_value(surface.f0.r) : to_value(surface.f0);
                      },
                      [](Surface& surface, const PropertyValue& value, std::string_view name) {
                        const double* grey = std::get_if<double>(&value);
                        surface.f0 = grey ? Rgb(*grey) : as<Vec3>(value, name, "a number or a list of three");
                      }},
    member<&Surface::tangent>("tangent", only_lobes<Lobe::anisotropic_ggx>),
    member<&Surface::anisotropy>("anisotropy", only_lobes<Lobe::anisotropic_ggx, Lobe::medium>),
    member<&Surface::shininess>("shininess", only_lobes<Lobe::phong, Lobe::blinn_phong>),
    member<&Surface::extinction>("extinction", only_lobes<Lobe::medium>),
};

}  // namespace

std::span<const Property<Light>> light_properties() { return light_table; }
std::span<const Property<Surface>> surface_properties() { return surface_table; }

}  // namespace lux
