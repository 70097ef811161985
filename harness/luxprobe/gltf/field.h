// A place in a file's JSON. Reading it as the wrong type is an error that names the place, never a quiet default.
#pragma once

#include <cstddef>
#include <limits>
#include <nlohmann/json_fwd.hpp>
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
inline constexpr Interval zero_to_one{0, 1};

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
  bool flag(bool fallback) const;
  std::string_view text() const;
  std::string_view text(std::string_view fallback) const { return *this ? text() : fallback; }

  // Throws the place, then `why`.
  [[noreturn]] void refuse(std::string_view why) const;

 private:
  Field(const nlohmann::json* value, std::string place);
  void require(bool has_type, std::string_view type) const;

  const nlohmann::json* value_;
  std::string place_;
};

}  // namespace lux::gltf
