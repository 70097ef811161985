// As an emitter of fixed power shrinks, it must become a point light whose candela is its luminance times the area that
// it shows. Zero size alone proves little, since a shader may treat it apart: floats lose a small emitter's edges long
// before that. So each shape is swept from metres down.
#include <cmath>

#include "luxprobe/probe/probe.h"
#include "luxprobe/reference/reference.h"

namespace lux {
namespace {

constexpr Vec3 centre(0, 0, 6);
constexpr double range = 40;
constexpr double sizes[] = {4, 2, 1, 0.5, 0.2, 0.1, 0.05, 0.02, 1e-2, 3e-3, 1e-3, 3e-4, 1e-4, 3e-5, 1e-5, 1e-6};
// From here down, an emitter departs from a point by under 1e-4: the wrap model by its size over its distance, and the
// physical one by a tube's radius over its distance, and otherwise only in the second order.
constexpr double vanishing_size(Model model) { return model == Model::wrap ? 1e-4 : 3e-3; }
constexpr double wrap_opposite = 0.4335;  // 0.6 x (1 - 6/40)^2

Light emitter(LightType type, double size, Model model, std::optional<double> reach) {
  Light light{.type = type, .intensity = 0.6, .width = size, .height = size / 2, .length = size, .range = reach};
  light.radius = type == LightType::tube ? size / 8 : size / 2;
  if (model != Model::wrap) light.lumens = 1000;
  return placed(light, centre, model);
}

// The point light that a small emitter looks like from `position`.
Light equivalent_point(Light light, const Vec3& position) {
  const Vec3 away = glm::normalize(position - centre);
  double shown_over_emitting = 0.25;
  if (light.type == LightType::rect || light.type == LightType::disk)
    shown_over_emitting = glm::dot(away, light.direction);
  if (light.type == LightType::tube && light.length > 0) {
    const double broadside = glm::length(glm::cross(away, light.right));
    shown_over_emitting =
        (pi * light.radius + 2 * light.length * broadside) / (4 * pi * light.radius + 2 * pi * light.length);
  }
  if (light.lumens) light.intensity = *light.lumens / pi * shown_over_emitting;
  light.lumens.reset();
  light.type = LightType::point;
  light.range = light.range.value_or(1e9);  // A point would otherwise give itself one.
  return light;
}

// A row for each place on the wall, and a column for each size.
std::vector<Case> sweep(LightType type, Model model, std::span<const double> of_sizes, std::optional<double> reach) {
  std::vector<Case> cases;
  for (const Vec3& position : {Vec3(0, 0, 0), Vec3(1, 0.5, 0), Vec3(-2, 3, 0), Vec3(7, -4, 0)}) {
    const Surface surface{.position = position, .view = {-0.2, 0.1, 1}, .roughness = 0.4, .f0 = {1, 0.5, 0.04}};
    for (const double size : of_sizes) cases.push_back({emitter(type, size, model, reach), surface});
  }
  return cases;
}

// Of each vanishing emitter's light, over that of its point.
Values ratios_to_point(const Frame& frame) {
  Values ratios;
  for (const std::size_t i : frame.covered()) {
    if (frame.lights[i].length > vanishing_size(frame.lights[i].model)) continue;
    const Surface& surface = frame.surfaces[i];
    const Lighting point = reference::evaluate(equivalent_point(frame.lights[i], surface.position), surface).value;
    ratios.push_back(frame.rendered[i] / output_of(point, frame.output));
  }
  return ratios;
}

void check_sweep(Probe& probe, std::string_view name, const std::vector<Case>& cases, Output output) {
  probe.section(name, [&] {
    const Tolerance& limit = output == Output::diffuse ? tolerance::exact_diffuse : tolerance::point_specular;
    const Frame& frame = probe.measure("sizes", cases, output, static_cast<int>(cases.size()) / 4);
    probe.expect_match("against the reference", frame, limit);
    if (const Values ratios = ratios_to_point(frame); !ratios.empty()) {
      probe
          .expect_share("departure from a point", difference(ratios, Values(ratios.size(), Rgb(1))),
                        "worst relative error")
          .on_any_cases()
          .below(limit.relative, limit.basis);
    }
    if (const Light& first = cases.front().light;
        first.model == Model::wrap && first.length == 0 && output == Output::diffuse) {
      probe.expect("opposite the light", frame.rendered.front().g).near(wrap_opposite, tolerance::arithmetic);
    }
  });
}

void check_shape(Probe& probe, LightType type, Model model) {
  // Few engines give an emitter a range, or no size, so the physical sweep has neither and can still judge theirs.
  const std::optional<double> reach = model == Model::wrap ? std::optional(range) : std::nullopt;
  check_sweep(probe, "diffuse", sweep(type, model, sizes, reach), Output::diffuse);
  check_sweep(probe, "specular", sweep(type, model, std::span(sizes).last(4), reach), Output::specular);

  const std::vector<Case> at_zero = sweep(type, model, std::array{0.0}, range);
  check_sweep(probe, "zero size diffuse", at_zero, Output::diffuse);
  check_sweep(probe, "zero size specular", at_zero, Output::specular);
}

void point_equivalence(Probe& probe) {
  using enum LightType;
  probe.allow_restaging(4);
  probe.compile_ahead({point, sphere, rect, disk, tube}, {Model::physical, Model::wrap});
  for (const Model model : {Model::physical, Model::wrap}) {
    probe.section(name_of(model), [&] {
      probe.section("point", [&] {
        const Frame& wall = probe.render("wall", wall_lit_by(emitter(point, 0, model, range), 0.2));
        probe.expect_match("against the reference", wall, tolerance::arithmetic);
        if (model != Model::wrap) return;
        probe.expect("opposite the light", luminance_at(wall, wall.rendered, {0, 0, 0}))
            .near(wrap_opposite, tolerance::arithmetic);
      });
      for (const LightType type : {sphere, rect, disk, tube}) {
        probe.section(name_of(type), [&] { check_shape(probe, type, model); });
      }
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"point_equivalence", "Every emitter becomes a point light as it shrinks, with no loss on the way.",
       "the equivalent point light; the reference at each size"},
      lux::point_equivalence);
}
