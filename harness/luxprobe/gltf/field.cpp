#include "luxprobe/gltf/field.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "luxprobe/base/error.h"
#include "luxprobe/base/terminal.h"

namespace lux::gltf {
namespace {

constexpr double rounding = 0.01;  // An sRGB code of 256 / 255 gives 1.009.
constexpr Interval nearly_a_fraction{-rounding, 1 + rounding};

}  // namespace

// Some exporters write null for what they leave out.
Field::Field(const nlohmann::json* value, std::string place)
    : value_(value != nullptr && !value->is_null() ? value : nullptr), place_(std::move(place)) {}

Field Field::operator[](std::string_view key) const {
  const nlohmann::json* member = nullptr;
  if (*this) {
    require(value_->is_object(), "an object");
    if (const auto found = value_->find(key); found != value_->end()) member = &*found;
  }
  return {member, (place_ + '/').append(key)};
}

std::vector<std::string> Field::keys() const {
  if (!*this) return {};
  require(value_->is_object(), "an object");
  std::vector<std::string> keys;
  for (auto member = value_->begin(); member != value_->end(); ++member) keys.push_back(member.key());
  return keys;
}

Field Field::item(std::size_t index) const {
  return {index < size() ? &(*value_)[index] : nullptr, place_ + '/' + std::to_string(index)};
}

std::vector<Field> Field::items() const {
  std::vector<Field> items;
  items.reserve(size());
  for (std::size_t index = 0; index < size(); ++index) items.push_back(item(index));
  return items;
}

std::size_t Field::size() const {
  if (!*this) return 0;
  require(value_->is_array(), "a list");
  return value_->size();
}

double Field::number(Interval allowed) const {
  require(*this && value_->is_number(), "a number");
  const auto number = value_->get<double>();
  if (number < allowed.low) refuse(fmt::format("is {}, but must be at least {:g}", number, allowed.low));
  if (number > allowed.high) refuse(fmt::format("is {}, but must be at most {:g}", number, allowed.high));
  return number;
}

double Field::positive() const {
  if (number() <= 0) refuse(fmt::format("is {}, but must be above 0", number()));
  return number();
}

std::vector<double> Field::numbers(const std::vector<double>& fallback, Interval allowed) const {
  if (!*this) return fallback;
  if (size() != fallback.size()) refuse(fmt::format("has {} numbers, but must have {}", size(), fallback.size()));
  std::vector<double> numbers;
  for (const Field& component : items()) numbers.push_back(component.number(allowed));
  return numbers;
}

Vec3 Field::triple(const Vec3& fallback, Interval allowed) const {
  const std::vector<double> values = numbers({fallback.x, fallback.y, fallback.z}, allowed);
  return {values[0], values[1], values[2]};
}

std::size_t Field::whole() const {
  // Small enough that a sum of offsets, or a count times a stride, cannot overflow.
  constexpr double largest = 1e15;
  const double value = number({0, largest});
  if (value != std::floor(value)) refuse(fmt::format("is {}, but must be a whole number", value));
  return static_cast<std::size_t>(value);
}

bool Field::flag(bool fallback) const {
  if (!*this) return fallback;
  require(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

std::string_view Field::text() const {
  require(*this && value_->is_string(), "a string");
  return value_->get_ref<const std::string&>();
}

double Field::fraction(double fallback) const { return std::clamp(number(fallback, nearly_a_fraction), 0.0, 1.0); }

std::vector<double> Field::fractions(const std::vector<double>& fallback) const {
  std::vector<double> values = numbers(fallback, nearly_a_fraction);
  for (double& value : values) value = std::clamp(value, 0.0, 1.0);
  return values;
}

Rgb Field::tint(double fallback) const { return clamp(triple(Rgb(fallback), nearly_a_fraction), 0.0, 1.0); }

Rgb Field::color(double fallback) const { return max(triple(Rgb(fallback), {.low = -rounding}), 0.0); }

std::size_t Field::find(std::string_view name_or_index, std::string_view kind) const {
  for (std::size_t index = 0; index < size(); ++index) {
    if (const Field name = item(index)["name"]; name && name.text() == name_or_index) return index;
  }
  std::string known;
  for (std::size_t index = 0; index < size(); ++index) {
    if (std::to_string(index) == name_or_index) return index;
    known += fmt::format("{}{} '{}'", known.empty() ? "" : ", ", index, item(index)["name"].text(""));
  }
  fail("it has no {} '{}'; it has {:.400}", kind, printable(name_or_index), known.empty() ? "none" : printable(known));
}

void Field::refuse(std::string_view why) const {
  fail("{} {}", place_.empty() ? "the JSON" : printable(place_), printable(why));
}

void Field::require(bool has_type, std::string_view type) const {
  if (!*this) refuse("is missing");
  if (!has_type) refuse(fmt::format("is a JSON {}, but must be {}", value_->type_name(), type));
}

}  // namespace lux::gltf
