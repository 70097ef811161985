// A place in a file's JSON. Reading it as the wrong type is an error that names the place, never a quiet default.
#pragma once

#include <cstddef>
#include <limits>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "luxprobe/model/vectors.h"

namespace lux::gltf {

struct Interval {
  double low = -std::numeric_limits<float>::max();  // Whatever is read must survive the trip to the GPU.
  double high = std::numeric_limits<float>::max();
};
inline constexpr Interval not_negative{.low = 0};
// For a distance at which exporters write the largest number that they have, to mean no end.
inline constexpr Interval up_to_endless{0, std::numeric_limits<double>::infinity()};

// A field may be absent, and then so is everything beneath it. A reader with a `fallback` returns that for an absent
// field; one without refuses it.
class Field {
 public:
  explicit Field(const nlohmann::json& root) : value_(&root) {}

  explicit operator bool() const { return value_ != nullptr; }
  // A JSON pointer, such as "/nodes/3/scale".
  const std::string& place() const { return place_; }

  Field operator[](std::string_view key) const;
  Field extension(std::string_view name) const { return (*this)["extensions"][name]; }
  std::vector<std::string> keys() const;

  Field item(std::size_t index) const;
  std::vector<Field> items() const;
  std::size_t size() const;

  double number(Interval allowed = {}) const;
  double number(double fallback, Interval allowed = {}) const { return *this ? number(allowed) : fallback; }
  double positive() const;
  double positive(double fallback) const { return *this ? positive() : fallback; }
  std::vector<double> numbers(const std::vector<double>& fallback, Interval allowed = {}) const;
  Vec3 triple(const Vec3& fallback, Interval allowed = {}) const;
  std::size_t whole() const;
  std::size_t whole(std::size_t fallback) const { return *this ? whole() : fallback; }
  std::optional<std::size_t> index() const { return *this ? std::optional(whole()) : std::nullopt; }
  bool flag(bool fallback) const;
  std::string_view text() const;
  std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }

  // Exporters' arithmetic leaves a factor a rounding outside its range, and these bring it back. A fraction is from 0
  // to 1, and so is each channel of a tint; a colour may be brighter.
  double fraction(double fallback) const;
  std::vector<double> fractions(const std::vector<double>& fallback) const;
  Rgb tint(double fallback) const;
  Rgb color(double fallback) const;

  // The index of this list's item with that name or, failing that, that index. `kind` says what they are, in an error.
  std::size_t find(std::string_view name_or_index, std::string_view kind) const;

  // Throws the place, then `why`.
  [[noreturn]] void refuse(std::string_view why) const;

 private:
  Field(const nlohmann::json* value, std::string place);
  void require(bool has_type, std::string_view type) const;

  const nlohmann::json* value_;
  std::string place_;
};

}  // namespace lux::gltf
