// The names by which files and editors know the fields of a light, and which types of light have each.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <variant>

#include "luxprobe/model/light.h"

namespace lux {

// A choice, such as a falloff, is its name. std::monostate is a `range`, `lumens`, `image` or `profile` that is not
// given. LightFiles turns a path into one of the last two.
using PropertyValue = std::variant<std::monostate, double, bool, Vec3, std::string_view,
                                   std::shared_ptr<const LightImage>, std::shared_ptr<const Profile>>;

template <typename Owner>
struct Property {
  std::string_view name;
  bool (*belongs_to)(const Owner&);
  PropertyValue (*get)(const Owner&);
  // Stores the value and nothing more. Throws std::invalid_argument, naming the property, for one of the wrong kind.
  void (*store)(Owner&, const PropertyValue&, std::string_view name);
  std::string_view only_for;  // Who has it, where the type or lobe alone does not decide.
};

struct Surface;

// In the order in which files list them. The first is the one that decides which others belong.
std::span<const Property<Light>> light_properties();
std::span<const Property<Surface>> surface_properties();

}  // namespace lux
