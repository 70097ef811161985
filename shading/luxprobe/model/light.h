// A light as a user describes it. Metres; right-handed.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>

#include "luxprobe/model/gpu_types.h"
#include "luxprobe/model/vectors.h"

namespace lux {

enum class LightType {
  point = gpu::LUX_POINT,
  sphere = gpu::LUX_SPHERE,
  rect = gpu::LUX_RECT,
  disk = gpu::LUX_DISK,
  tube = gpu::LUX_TUBE,
  spot = gpu::LUX_SPOT,
  directional = gpu::LUX_DIRECTIONAL,
  ambient = gpu::LUX_AMBIENT,
  environment = gpu::LUX_ENVIRONMENT,
};

enum class Model { physical = gpu::LUX_PHYSICAL, sampled = gpu::LUX_SAMPLED, wrap = gpu::LUX_WRAP };

enum class Falloff {
  windowed = gpu::LUX_FALLOFF_WINDOWED,
  gltf = gpu::LUX_FALLOFF_GLTF,
  classic = gpu::LUX_FALLOFF_CLASSIC,
};

enum class Cone {
  squared = gpu::LUX_CONE_SQUARED,
  linear = gpu::LUX_CONE_LINEAR,
  smoothstep = gpu::LUX_CONE_SMOOTHSTEP
};

// What a light may refer to. Each is large, shared between lights and never changed, and has a header of its name.
struct LightImage;
struct Profile;
struct Occluders;

// A field that the light's type does not have is ignored.
struct Light {
  LightType type = LightType::point;
  Vec3 position{0, 0, 0};
  Vec3 direction{0, 0, -1};  // The way the light travels; of any length.
  Vec3 right{1, 0, 0};       // A tube's axis. For a rect, its part square to `direction` lies along the width.

  // Of the white light, which `color` filters. Directional: lux. Point and spot: candela. All others: nits.
  double intensity = 1;
  std::optional<double> lumens;  // Replaces `intensity`, and lets an emitter have zero size.
  Rgb color{1, 1, 1};

  double width = 0;   // Rect.
  double height = 0;  // Rect.
  double radius = 0;  // Sphere, disk, and tube, whose `thickness` in files is twice this.
  double length = 0;  // Tube, between the centres of its round ends.
  bool two_sided = false;

  std::optional<double> range;
  Falloff falloff = Falloff::windowed;  // Point and spot, as are the next two.
  Vec3 attenuation{1, 0.09, 0.032};     // Kc, Kl and Kq of the classic falloff.
  double cutoff_lux = 0.001;            // Sets the range of a windowed light that is given none.

  double inner_degrees = 0;  // Half angles.
  double outer_degrees = 45;
  Cone cone = Cone::squared;

  Model model = Model::physical;
  int samples = 64;

  std::shared_ptr<const LightImage> image;     // Rect, disk and environment: multiplies the luminance.
  std::shared_ptr<const Profile> profile;      // Point and spot: `intensity` then multiplies its candela.
  std::shared_ptr<const Occluders> occluders;  // What casts this light's shadows.
  double angle_degrees = 0;                    // Directional: the full width of the sun.
  Vec3 up{0, 1, 0};                            // Environment: where the image's top row lies,
  Vec3 forward{1, 0, 0};                       // and its middle column.

  bool operator==(const Light&) const = default;
};

// What a type of light has. Files, editors, validation and packing all follow from its row below.
struct LightTraits {
  enum class Form {
    distant,   // Has no position.
    punctual,  // Has no size.
    flat,      // An emitter with a front and a back.
    solid,     // An emitter with an inside.
  };
  // Named as in files.
  struct Properties {
    bool direction = false;
    bool right = false;
    bool width = false;
    bool height = false;
    bool radius = false;
    bool length = false;
    bool thickness = false;
    bool up = false;  // And forward.
  };

  std::string_view name;
  Form form;
  Properties has;
};

constexpr LightTraits traits_of(LightType type) {
  using enum LightTraits::Form;
  switch (type) {
    case LightType::point:
      return {"point", punctual, {}};
    case LightType::sphere:
      return {"sphere", solid, {.radius = true}};
    case LightType::rect:
      return {"rect", flat, {.direction = true, .right = true, .width = true, .height = true}};
    case LightType::disk:
      return {"disk", flat, {.direction = true, .radius = true}};
    case LightType::tube:
      return {"tube", solid, {.right = true, .length = true, .thickness = true}};
    case LightType::spot:
      return {"spot", punctual, {.direction = true}};
    case LightType::directional:
      return {"directional", distant, {.direction = true}};
    case LightType::ambient:
      return {"ambient", distant, {}};
    case LightType::environment:
      return {"environment", distant, {.up = true}};
  }
  return {};
}

constexpr bool is_placed(LightType type) { return traits_of(type).form != LightTraits::Form::distant; }
constexpr bool is_punctual(LightType type) { return traits_of(type).form == LightTraits::Form::punctual; }
constexpr bool is_flat(LightType type) { return traits_of(type).form == LightTraits::Form::flat; }
constexpr bool is_emitter(LightType type) { return is_placed(type) && !is_punctual(type); }
constexpr bool is_all_around(LightType type) { return !is_placed(type) && !traits_of(type).has.direction; }
constexpr bool has_direction(LightType type) { return traits_of(type).has.direction; }

// Every type, in the order of their values, which run from 0 without a gap.
inline constexpr auto all_light_types = [] {
  constexpr std::size_t count = [] {
    std::size_t named = 0;
    while (!traits_of(static_cast<LightType>(named)).name.empty()) ++named;
    return named;
  }();
  std::array<LightType, count> types{};
  for (std::size_t i = 0; i < count; ++i) types[i] = static_cast<LightType>(i);
  return types;
}();

// Those that a LuxLight describes whole, so that a shader needs no bindings for them: all but the environment. A shader
// or an engine that does not list its lights is held to these.
inline constexpr auto light_types = [] {
  std::array<LightType, all_light_types.size() - 1> types{};
  std::size_t count = 0;
  for (const LightType type : all_light_types) {
    if (type != LightType::environment) types[count++] = type;
  }
  return types;
}();

}  // namespace lux
