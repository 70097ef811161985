#include "luxprobe/gltf/node_lights.h"

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/gltf/limits.h"
#include "luxprobe/lights/validation.h"

namespace lux::gltf {
namespace {

void read_cone(const Field& spot, Light& light) {
  // A right angle that has been rounded to a float, or to a few digits, may be a little more than one.
  constexpr Interval half_angle{0, pi / 2 + 1e-3};
  const double inner = spot["innerConeAngle"].number(0, half_angle);
  const double outer = spot["outerConeAngle"].number(pi / 4, half_angle);
  // As floats, since an exporter that means the two to be equal may have rounded only one.
  if (static_cast<float>(inner) > static_cast<float>(outer)) {
    spot.refuse(fmt::format("has an inner cone ({} radians) wider than its outer cone ({})", inner, outer));
  }
  light.outer_degrees = std::min(degrees(outer), 90.0);
  light.inner_degrees = std::min(degrees(inner), light.outer_degrees);
}

Light punctual_light(const Field& json) {
  Light light{.intensity = json["intensity"].number(1, not_negative)};
  const std::string_view type = json["type"].text();
  if (type == "directional") {
    light.type = LightType::directional;
    return light;
  }
  if (type == "spot") {
    light.type = LightType::spot;
    read_cone(json["spot"], light);
  } else if (type != "point") {
    json["type"].refuse(fmt::format("is '{:.40}', but must be directional, point or spot", type));
  }
  light.falloff = Falloff::gltf;
  // For no range, some exporters write 0 and others the largest float. This far out, the window dims nothing.
  constexpr double endless_metres = 1e3 * max_metres;
  if (const double range = json["range"].number(0, up_to_endless); range > 0 && range < endless_metres)
    light.range = range;
  return light;
}

Light area_light(const Field& json, double scale) {
  Light light{.intensity = json["intensity"].number(1000, not_negative)};
  const double size = json["size"].positive(1) * scale;
  const Field shape = json["shape"] && !json["type"] ? json["shape"] : json["type"];  // Drafts differ in the key.
  if (shape.text() == "rect") {
    light.type = LightType::rect;
    light.height = size;
    light.width = size * json["rect"]["aspect"].positive(1);
  } else if (shape.text() == "disk") {
    light.type = LightType::disk;
    light.radius = size / 2;
  } else {
    shape.refuse(fmt::format("is '{:.40}', but must be rect or disk", shape.text()));
  }
  return light;
}

// Its colour and brightness are the node's. The extension says that the colour is clamped.
Light measured_light(const Document& document, const Field& instance) {
  return {.intensity = instance["multiplier"].number(1, not_negative),
          .color = clamp(instance["color"].triple(Rgb(1)), 0.0, 1.0),
          .falloff = Falloff::gltf,
          .profile = document.buffers().profile(instance["light"].whole())};
}

}  // namespace

void add_lights(const Document& document, const Node& node, std::vector<NamedLight>& lights) {
  const Field root = document.root();
  for (const std::string_view extension : {"KHR_lights_punctual", "EXT_lights_area", "EXT_lights_ies"}) {
    if (!node.json.extension(extension)) continue;
    const Field json = root.extension(extension)["lights"].item(node.json.extension(extension)["light"].whole());
    const Placement& placement = node.placement;
    const bool is_area = extension == "EXT_lights_area";
    Light light = extension == "EXT_lights_ies" ? measured_light(document, node.json.extension(extension))
                  : is_area                     ? area_light(json, placement.largest_scale())
                                                : punctual_light(json);
    if (!light.profile) light.color = json["color"].color(1);
    light.position = placement.position();
    // The extensions differ: a scale can turn a punctual light, but not an area light.
    light.direction = is_area ? placement.facing({0, 0, -1}) : Vec3(0) - placement.world_axes()[2];
    light.right = is_area ? placement.facing({1, 0, 0}) : Vec3(0) + placement.world_axes()[0];
    try {
      validate(light);
    } catch (const std::invalid_argument& error) {
      node.json.refuse(fmt::format("holds a light that cannot be shaded: {}", error.what()));
    }
    if (lights.size() == max_lights) fail("it has more lights than the limit of {}", max_lights);
    lights.push_back({node.name(json), light});
  }
}

}  // namespace lux::gltf
