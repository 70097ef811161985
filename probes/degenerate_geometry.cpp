// Random cases never put a point exactly on an edge, or the view exactly along the normal, but modelled scenes do all
// the time, and one NaN spreads over a whole frame in the bloom. These cases are drawn from a lattice of such
// coincidences. Every length is a power of two, so the floats coincide exactly too.
#include <algorithm>
#include <cmath>

#include "luxprobe/lights/geometry.h"
#include "luxprobe/probe/probe.h"
#include "luxprobe/reference/random_cases.h"

namespace lux {
namespace {

// The light shines along -Z from `origin`, and reaches `size` from there; its lattice has that pitch.
Case lattice_case(reference::RandomCases& random, LightType type, Model model) {
  const double size = random.one_of({0x1p-20, 0x1p-10, 1.0, 1.0, 0x1p13});
  const Vec3 origin = size >= 1 ? random.one_of({Vec3(0), Vec3(8192, -16384, 4096)}) : Vec3(0);
  const auto extent = [&] { return random.one_of({0.0, size, size, size}); };
  Light light{.type = type,
              .position = origin,
              .width = 2 * extent(),
              .height = 2 * extent(),
              .radius = extent(),
              .length = 2 * extent()};
  light.model = model;
  light.two_sided = random.one_of({false, true});
  if (model != Model::wrap && is_placed(type) && random.one_of({false, true})) light.lumens = size * size;

  const auto step = [&] { return random.one_of({0.0, 0.0, 0.5, 1.0, -1.0, -2.0}); };
  const Vec3 offset{step(), step(), random.one_of({0.0, 0.0, 1.0, -1.0, -2.0, -0x1p-8})};
  const Vec3 normal = random.one_of({Vec3(0, 0, 1), Vec3(0, 0, -1), Vec3(1, 0, 0), Vec3(0, -1, 0), Vec3(0.6, 0, 0.8)});
  const Vec3 side = glm::cross(normal, Vec3(normal.y, normal.z, normal.x));
  const Vec3 to_light = offset == Vec3(0) ? normal : -offset;
  const Vec3 view = random.one_of({normal, normal, -normal, side, side + normal, side - normal, to_light, -to_light});
  return {light, {origin + size * offset, normal, view, random.one_of({0.0, 0.045, 0.5, 1.0}), {1, 0.04, 0}}};
}

bool is_apart(const Case& one) { return nearest_point(one.light, one.surface.position) != one.surface.position; }

void check_values(Probe& probe, const std::vector<Case>& all) {
  const auto measure = [&](std::string_view name, Output output, const auto& chosen) -> const Frame& {
    std::vector<Case> cases;
    std::ranges::copy_if(all, std::back_inserter(cases), chosen);
    return probe.measure(name, cases, output);
  };
  // A line that is seen end on gives nothing, and leaves no scale for a relative error.
  const Frame& apart = measure("apart", Output::diffuse, [](const Case& one) {
    const Vec3 offset = one.surface.position - one.light.position;
    return is_apart(one) && (one.light.radius > 0 || offset.y != 0 || offset.z != 0);
  });
  probe.expect_match("diffuse, wherever it does not touch", apart, tolerance::exact_diffuse);
  if (!is_flat(all.front().light.type)) return;
  const Frame& beside = measure("beside", Output::specular, [](const Case& one) {
    return is_apart(one) && one.surface.position.z == one.light.position.z;
  });
  probe.expect_peak("highlight in its plane", beside, beside.rendered, "nits")
      .resting_on({&beside})
      .under_any_conventions()
      .on_any_cases()
      .near(0, tolerance::exact);
}

// The judged cases whose light is given as 1 nit. A declared BRDF may return more light than it gets, as Burley's does
// at grazing views, so they are divided by the most that it truly does.
Values under_one_nit(const Frame& frame) {
  Values values(frame.size(), Rgb(0));
  double most = 1;
  for (const std::size_t i : frame.judged()) {
    if (frame.lights[i].lumens) continue;
    values[i] = frame.rendered[i];
    if (frame.truth.follows_conventions) most = std::max(most, largest_channel(frame.reference[i]));
  }
  for (Rgb& value : values) value /= most;
  return values;
}

void check_type(Probe& probe, LightType type, Model model) {
  reference::RandomCases random(7);
  std::vector<Case> cases(model == Model::physical ? 1024 : 512);
  for (Case& one : cases) one = lattice_case(random, type, model);
  for (const Output output : {Output::diffuse, Output::specular}) {
    probe.section(output == Output::diffuse ? "diffuse" : "specular", [&] {
      const Frame& frame = probe.measure("lattice", cases, output);
      probe.mark_on_knife_edges(frame);
      const std::size_t count = pixels_not_finite(frame.rendered).size() + pixels_negative(frame.rendered).size();
      probe.expect("NaN, infinite or negative", static_cast<double>(count), "cases")
          .under_any_conventions()
          .on_any_cases()
          .near(0, {.basis = "light is finite and never negative"});
      if (model != Model::physical || !is_emitter(type)) return;
      probe.expect_peak("brightest under 1 nit", frame, under_one_nit(frame), "nits")
          .if_black(0)
          .under_declared_conventions()
          .on_any_cases()
          .ideally(1)
          .below(1.01, "nothing outshines its source, to the 1% of a fit");
    });
  }
  if (model == Model::physical && is_emitter(type)) probe.section("values", [&] { check_values(probe, cases); });
}

void degenerate_geometry(Probe& probe) {
  for (const Model model : {Model::physical, Model::sampled, Model::wrap}) {
    for (const LightType type : {LightType::rect, LightType::disk, LightType::sphere, LightType::tube, LightType::point,
                                 LightType::spot, LightType::directional}) {
      if (model == Model::sampled && !is_emitter(type)) continue;
      probe.section(std::string(name_of(model)) + " " + std::string(name_of(type)),
                    [&] { check_type(probe, type, model); });
    }
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"degenerate_geometry",
       "Light stays finite and never negative where geometry is coplanar, touching, inside, tiny, vast or far away.",
       "finiteness; exact zero in an emitter's plane; the reference"},
      lux::degenerate_geometry);
}
