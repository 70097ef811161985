#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "luxprobe/base/json_quoted.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/properties.h"
#include "luxprobe/model/light_image.h"
#include "luxprobe/model/occluders.h"
#include "luxprobe/model/profile.h"

namespace lux {
namespace {

void append(std::string& text, double number) {
  std::array<char, 32> digits;
  // Whole numbers get an exponent where a reader would otherwise lose them: past 64 bits, and the sign of zero.
  const bool plain = std::abs(number) < 1e15 && !(number == 0 && std::signbit(number));
  char* const limit = digits.data() + digits.size();
  const auto end = plain ? std::to_chars(digits.data(), limit, number)
                         : std::to_chars(digits.data(), limit, number, std::chars_format::scientific);
  text.append(digits.data(), end.ptr);
}

void append(std::string& text, const Vec3& vector) {
  for (int axis = 0; axis < 3; ++axis) append(text += axis == 0 ? "[" : ", ", vector[axis]);
  text += ']';
}

void append(std::string& text, bool flag) { text += flag ? "true" : "false"; }
void append(std::string& text, std::string_view choice) { text += json_quoted(choice); }
void append(std::string& text, const std::shared_ptr<const LightImage>& image) { text += json_quoted(image->file); }
void append(std::string& text, const std::shared_ptr<const Profile>& profile) { text += json_quoted(profile->file); }
void append(std::string& text, std::monostate /*none*/) { text += "null"; }

// Keys that most files never need; they appear only where they differ from the default.
constexpr auto optional_keys =
    std::to_array<std::string_view>({"lumens", "image", "profile", "range", "falloff", "attenuation", "cutoff_lux",
                                     "cone", "angle_degrees", "model", "samples", "lobe"});

template <typename Owner>
std::string format_object(std::string text, const Owner& owner, std::span<const Property<Owner>> properties,
                          std::string_view left_out = {}) {
  const Owner usual;
  for (const Property<Owner>& property : properties) {
    if (!property.belongs_to(owner) || property.name == left_out) continue;
    const PropertyValue value = property.get(owner);
    if (std::ranges::count(optional_keys, property.name) != 0 && value == property.get(usual)) continue;
    text.append(text.empty() ? "\"" : ", \"").append(property.name).append("\": ");
    std::visit([&](const auto& held) { append(text, held); }, value);
  }
  return '{' + text + '}';
}

std::string format_occluders(const Occluders& occluders) {
  std::string text;
  for (const Triangle& triangle : occluders.triangles) {
    text += text.empty() ? "[" : ", [";
    for (std::size_t i = 0; i < 9; ++i) append(text += i == 0 ? "" : ", ", triangle[i / 3][static_cast<int>(i % 3)]);
    text += ']';
  }
  return ", \"occluders\": [" + text + ']';
}

}  // namespace

std::string format_light(const Light& light, std::string_view name) {
  return format_object(name.empty() ? "" : "\"name\": " + json_quoted(name), light, light_properties(),
                       light.lumens ? "intensity" : "");
}

std::string format_surface(const Surface& surface) { return format_object("", surface, surface_properties()); }

std::string format_case(std::string_view id, const Case& value) {
  return "{\"id\": " + json_quoted(id) + ", \"light\": " + format_light(value.light) +
         ", \"surface\": " + format_surface(value.surface) +
         (value.light.occluders ? format_occluders(*value.light.occluders) : "") + '}';
}

void to_json(nlohmann::json& json, const Light& light) { json = nlohmann::json::parse(format_light(light)); }
void to_json(nlohmann::ordered_json& json, const Light& light) {
  json = nlohmann::ordered_json::parse(format_light(light));
}

}  // namespace lux
