#include "luxprobe/gltf/animation.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <glm/ext/quaternion_common.hpp>
#include <glm/ext/quaternion_double.hpp>
#include <limits>

#include "luxprobe/gltf/mesh_nodes.h"

namespace lux::gltf {
namespace {

using Value = std::vector<double>;

// "#" stands for an index, and a pattern that ends in a slash for everything beneath it.
constexpr auto animatable = std::to_array<std::string_view>({
    "/nodes/#/translation",
    "/nodes/#/rotation",
    "/nodes/#/scale",
    "/nodes/#/weights",
    "/nodes/#/weights/",
    "/meshes/#/weights",
    "/nodes/#/extensions/KHR_node_visibility/visible",
    "/extensions/KHR_lights_punctual/lights/#/color",
    "/extensions/KHR_lights_punctual/lights/#/intensity",
    "/extensions/KHR_lights_punctual/lights/#/range",
    "/extensions/KHR_lights_punctual/lights/#/spot/innerConeAngle",
    "/extensions/KHR_lights_punctual/lights/#/spot/outerConeAngle",
    "/nodes/#/extensions/EXT_lights_ies/color",
    "/nodes/#/extensions/EXT_lights_ies/multiplier",
    "/extensions/EXT_lights_area/lights/#/color",
    "/extensions/EXT_lights_area/lights/#/intensity",
    "/extensions/EXT_lights_area/lights/#/size",
    "/extensions/EXT_lights_area/lights/#/rect/aspect",
    "/cameras/#/",
    "/materials/#/",
});

// "/nodes/12/scale" gives "/nodes/#/scale".
std::string without_index(std::string pointer) {
  const std::size_t start = pointer.find_first_of("0123456789");
  if (start == std::string::npos) return pointer;
  return pointer.replace(start, pointer.find_first_not_of("0123456789", start) - start, "#");
}

bool is_animatable(std::string_view pattern) {
  return std::ranges::any_of(animatable, [&](std::string_view known) {
    return known.ends_with('/') ? pattern.starts_with(known) : pattern == known;
  });
}

// Empty for a channel whose target only some other extension knows.
std::string pointer_of(const Field& target) {
  const std::string_view path = target["path"].text();
  if (path == "pointer") return std::string(target.extension("KHR_animation_pointer")["pointer"].text());
  return target["node"] ? fmt::format("/nodes/{}/{}", target["node"].whole(), path) : "";
}

// A spline may overshoot its keys, and a light that fades out must not then be refused as darker than dark.
Interval bounds_of(std::string_view pattern) {
  constexpr double endless = std::numeric_limits<double>::infinity();
  if (pattern.ends_with("Factor")) return {0, 1};
  const bool is_light =
      pattern.ends_with("/intensity") || pattern.ends_with("/color") || pattern.ends_with("/emissiveStrength");
  return {is_light ? 0 : -endless, endless};
}

Value slerp(const Value& from, const Value& to, double fraction) {
  const glm::dquat between =
      glm::slerp(glm::dquat(from[3], from[0], from[1], from[2]), glm::dquat(to[3], to[0], to[1], to[2]), fraction);
  return {between.x, between.y, between.z, between.w};
}

// The keys of one sampler.
class Curve {
 public:
  // A key of morph weights is a run of scalars, as many as there are for each time.
  Curve(const Field& sampler, const Accessors& accessors, bool of_weights)
      : interpolation_(sampler["interpolation"].text("LINEAR")),
        times_(accessors.numbers(sampler["input"]).values),
        values_(accessors.numbers(sampler["output"]).values),
        components_(accessors.numbers(sampler["output"]).components) {
    if (interpolation_ != "STEP" && interpolation_ != "LINEAR" && !is_cubic()) {
      sampler["interpolation"].refuse("must be STEP, LINEAR or CUBICSPLINE");
    }
    if (times_.empty() || !std::ranges::is_sorted(times_)) sampler["input"].refuse("must hold times that rise");
    const std::size_t elements = times_.size() * (is_cubic() ? 3 : 1);
    if (of_weights) components_ = std::max<std::size_t>(values_.size() / elements, 1);
    if (values_.size() != elements * components_) {
      sampler.refuse(fmt::format("has {} times, but {} values", times_.size(), values_.size() / components_));
    }
  }

  Value at(double seconds, std::string_view pattern) const {
    // Compared as the floats that they are stored in, so that the time 0.1 has reached the key at 0.1.
    const auto time = static_cast<float>(std::clamp<double>(seconds, times_.front() - 1.0, times_.back()));
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times_, time) - times_.begin());
    if (next == 0) return key(0);
    const std::size_t last = next - 1;
    if (next == times_.size() || interpolation_ == "STEP") return key(last);

    const double span = static_cast<double>(times_[next]) - times_[last];
    const double t = std::max(0.0, (seconds - times_[last]) / span);
    Value value = key(last);
    const Value end = key(next);
    if (!is_cubic() && pattern == "/nodes/#/rotation" && components_ == 4) return slerp(value, end, t);
    if (!is_cubic()) {
      for (std::size_t i = 0; i < components_; ++i) value[i] += t * (end[i] - value[i]);
      return value;
    }
    // A cubic Hermite spline. Each key is stored as its in-tangent, its value and its out-tangent.
    const Value leaving = element(3 * last + 2);
    const Value arriving = element(3 * next);
    const auto [least, most] = bounds_of(pattern);
    for (std::size_t i = 0; i < components_; ++i) {
      // Keys that are themselves out of bounds stay so, to be refused.
      const double low = std::min({least, value[i], end[i]});
      const double high = std::max({most, value[i], end[i]});
      value[i] +=
          t * t * (3 - 2 * t) * (end[i] - value[i]) + span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
      value[i] = std::clamp(value[i], low, high);
    }
    return value;
  }

 private:
  bool is_cubic() const { return interpolation_ == "CUBICSPLINE"; }
  Value key(std::size_t index) const { return element(is_cubic() ? 3 * index + 1 : index); }
  Value element(std::size_t index) const {
    const float* first = &values_[index * components_];
    return Value(first, first + components_);
  }

  std::string_view interpolation_;
  const std::vector<float>& times_;
  const std::vector<float>& values_;
  std::size_t components_;
};

std::vector<Field> chosen_animations(const Field& root, const std::optional<std::string>& only) {
  const Field animations = root["animations"];
  return only ? std::vector{animations.item(animations.find(*only, "animation"))} : animations.items();
}

// A pointer may name one weight of a node that has only its mesh's, or none.
void give_own_weights(Document& document, const std::string& pointer_to_one) {
  const std::string list = pointer_to_one.substr(0, pointer_to_one.rfind('/'));
  std::size_t node = 0;
  std::from_chars(list.data() + std::string_view("/nodes/").size(), list.data() + list.size(), node);
  document.set(list, morph_weights(document.root(), document.root()["nodes"].item(node)));
}

}  // namespace

void apply_animations(Document& document, double seconds, const std::optional<std::string>& only,
                      std::set<std::string>& left_out) {
  std::set<std::string> moved;
  for (const Field& animation : chosen_animations(document.root(), only)) {
    for (const Field& channel : animation["channels"].items()) {
      const std::string pointer = pointer_of(channel["target"]);
      if (pointer.empty() || !moved.insert(pointer).second) continue;
      const std::string pattern = without_index(pointer);
      if (!is_animatable(pattern)) {
        left_out.insert("animation of " + pattern);
        continue;
      }
      const Field sampler = animation["samplers"].item(channel["sampler"].whole());
      if (!sampler) channel["sampler"].refuse("is out of range");
      const bool of_weights = pattern.ends_with("/weights");
      const Value value = Curve(sampler, document.accessors(), of_weights).at(seconds, pattern);
      if (pattern.starts_with("/nodes/#/weights/")) give_own_weights(document, pointer);
      if (pattern.ends_with("/visible")) {
        document.set(pointer, value[0] != 0);
      } else if (value.size() == 1 && !of_weights) {
        document.set(pointer, value[0]);
      } else {
        document.set(pointer, value);
      }
    }
  }
}

}  // namespace lux::gltf
