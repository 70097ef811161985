// A glTF light means what its extension says. Each file below is lit on a wall beside the same light written by hand,
// and the two frames must agree. An area light is given in nits, so from far away twice the size is four times the
// light.
#include "luxprobe/base/error.h"
#include "luxprobe/gltf/gltf.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

constexpr std::string_view area = "EXT_lights_area";
constexpr std::string_view punctual = "KHR_lights_punctual";

// The light is on a node with the members `node`, whose parent is `height` metres before the wall.
Light read_light(std::string_view extension, std::string_view light, std::string_view node, double height = 1.5) {
  const std::string file = fmt::format(
      R"({{"asset": {{"version": "2.0"}}, "extensions": {{"{0}": {{"lights": [{{{1}}}]}}}}, "scenes": [{{"nodes": [0]}}],
          "nodes": [{{"translation": [0, 0, {3}], "children": [1]}}, {{"extensions": {{"{0}": {{"light": 0}}}}, {2}}}]}})",
      extension, light, node, height);
  return gltf::load("mapping.gltf", file).lights.at(0).light;
}

void expect_same_light(Probe& probe, std::string_view rule, const Light& read, Light meant) {
  meant.position = {0, 0, 1.5};
  probe.section(rule, [&] {
    const Frame& file = probe.render("file", wall_lit_by(read, 0.05));
    const Frame& by_hand = probe.render("by hand", wall_lit_by(meant, 0.05));
    probe.expect_share("file, against by hand", difference(file.rendered, by_hand.rendered))
        .of_the_host()
        .below(tolerance::exact_diffuse.relative, tolerance::exact_diffuse.basis);
    probe.expect_match("file, against the reference", file, tolerance::exact_diffuse);
  });
}

void check_rules(Probe& probe) {
  expect_same_light(probe, "a rect takes the largest scale and is never mirrored",
                    read_light(area, R"("type": "rect", "size": 0.2, "rect": {"aspect": 3})", R"("scale": [1, 2, -4])"),
                    {.type = LightType::rect, .intensity = 1000, .width = 2.4, .height = 0.8});
  expect_same_light(probe, "a disk is sized by its diameter and turned by a matrix",
                    read_light(area, R"("type": "disk", "size": 0.2, "intensity": 300)",
                               R"("matrix": [4, 0, -3, 0, 0, 5, 0, 0, 3, 0, 4, 0, 0, 0, 0, 1])"),
                    {.type = LightType::disk, .direction = {-3, 0, -4}, .intensity = 300, .radius = 0.5});
  expect_same_light(
      probe, "a point ignores scale and its colour is a filter",
      read_light(punctual, R"("type": "point", "intensity": 20, "range": 3, "color": [0.7, 0.4, 0.2])",
                 R"("scale": [5, 5, 5])"),
      {.type = LightType::point, .intensity = 20, .color = {0.7, 0.4, 0.2}, .range = 3, .falloff = Falloff::gltf});
  expect_same_light(
      probe, "a spot has half angles in radians",
      read_light(punctual, R"("type": "spot", "spot": {"innerConeAngle": 0.25})", R"("name": "Spot")"),
      {.type = LightType::spot, .falloff = Falloff::gltf, .inner_degrees = degrees(0.25), .outer_degrees = 45});
  expect_same_light(
      probe, "a sun shines along -Z",
      read_light(punctual, R"("type": "directional", "intensity": 50)", R"("rotation": [0.28, 0, 0, 0.96])"),
      {.type = LightType::directional, .direction = {0, 0.5376, -0.8432}, .intensity = 50});
}

// Straight ahead, an emitter falls short of luminance x area / distance^2 by (half its size / distance)^2 or a little
// more: at most 1.4e-4 here.
void check_growth(Probe& probe, std::string_view shape) {
  const auto lit_at_scale = [&](int scale) {
    const Light light = read_light(area, fmt::format(R"("type": "{}", "size": 0.1)", shape),
                                   fmt::format(R"("scale": [{0}, {0}, {0}])", scale), 20);
    const Frame& frame = probe.render(fmt::format("scale {}", scale), wall_lit_by(light, 0.5));
    return luminance_at(frame, frame.rendered, {0, 0, 0});
  };
  const double small = lit_at_scale(1);
  const double square_metres = shape == "rect" ? 0.1 * 0.1 : pi * 0.05 * 0.05;
  probe.expect("illuminance", pi * small, "lux").near(1000 * square_metres / (20 * 20), tolerance::exact_diffuse);
  probe.expect("gain at four times the size", lit_at_scale(4) / small).near(16, tolerance::exact_diffuse);
}

void gltf_mapping(Probe& probe) {
  check_rules(probe);
  for (const std::string_view shape : {"rect", "disk"}) probe.section(shape, [&] { check_growth(probe, shape); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"gltf_mapping", "glTF lights are placed, sized and powered by their rules, and light grows with area.",
       "the same lights written by hand; luminance x area / distance^2; the reference"},
      lux::gltf_mapping);
}
