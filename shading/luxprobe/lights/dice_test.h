// What this folder's tests share: seeded random lights, and edits in one expression.
#pragma once

#include <gmock/gmock.h>

#include <cmath>
#include <limits>
#include <random>

#include "luxprobe/lights/editing.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/shapes.h"

namespace lux {

inline constexpr double nan = std::numeric_limits<double>::quiet_NaN();
inline constexpr LightType shapes[] = {LightType::point, LightType::sphere, LightType::rect, LightType::disk,
                                       LightType::tube};

class Dice {
 public:
  double between(double least, double most) { return least + (most - least) * std::ldexp(engine_(), -32); }
  double decades(double least, double most) { return std::exp(between(std::log(least), std::log(most))); }
  bool one_in(unsigned count) { return engine_() % count == 0; }
  Vec3 vector(double least, double most) { return {between(least, most), between(least, most), between(least, most)}; }

  // Any placed light, set up by name so that it holds nothing that its type lacks.
  Light light() {
    Light light{.type = static_cast<LightType>(engine_() % 6)};
    set_property(light, "position", vector(-10, 10));
    set_property(light, "direction", vector(-1, 1));
    set_property(light, "right", vector(-1, 1));
    set_property(light, "color", vector(0.05, 1));
    set_property(light, one_in(2) ? "lumens" : "intensity", decades(1e-3, 1e5));
    set_property(light, "two_sided", one_in(2));
    set_property(light, "inner_degrees", between(0, 45));
    for (const char* size : {"width", "height", "radius", "length", "thickness"}) {
      set_property(light, size, light.lumens && one_in(4) ? 0 : decades(1e-3, 10));
    }
    if (one_in(3)) set_property(light, "range", decades(1, 100));
    if (one_in(3)) set_property(light, "falloff", one_in(2) ? "gltf" : "classic");
    return light;
  }

 private:
  std::mt19937 engine_{6};
};

template <typename Check>
void for_random_lights(const Check& check) {
  Dice dice;
  for (int i = 0; i < 500 && !testing::Test::HasFailure(); ++i) {
    const Light light = dice.light();
    SCOPED_TRACE(format_light(light));
    check(light, dice);
  }
}

MATCHER_P(is_relatively_near, wanted, "") { return std::abs(arg - wanted) <= 1e-12 * std::abs(wanted); }

inline Light with(Light light, std::string_view name, const PropertyValue& value) {
  set_property(light, name, value);
  return light;
}

inline double number(const Light& light, std::string_view name) { return std::get<double>(get_property(light, name)); }

}  // namespace lux
