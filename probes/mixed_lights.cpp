// A real scene gives one surface many lights of many types, in any order. A shader that has room for one sun or eight
// lights, or that lets one light's state leak into the next, is right on every light alone and wrong here.
#include <algorithm>
#include <cmath>

#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/geometry.h"
#include "luxprobe/probe/probe.h"
#include "luxprobe/reference/random_cases.h"

namespace lux {
namespace {

using reference::RandomCases;

constexpr std::size_t light_count = 80;

// Low over the wall, where it rules a patch. A flat one stands all but upright, so that both its sides show.
Light any_light(RandomCases& random, LightType type, double size) {
  Light light{.type = type, .width = size, .height = 0.6 * size, .radius = 0.3 * size, .length = size};
  light.position = {random.uniform({-3, 4.5}), random.uniform({-3, 2}), random.uniform({0.4, 0.8})};
  light.color = {random.uniform({0.2, 1}), random.uniform({0.2, 1}), random.uniform({0.2, 1})};
  light.direction = random.around(
      {0, 0, -1}, random.uniform(is_flat(type) ? reference::Interval{0, 0.4} : reference::Interval{0.6, 1}));
  light.right = random.around(light.direction, 0);
  light.two_sided = is_flat(type) && random.uniform() < 0.5;
  light.outer_degrees = random.uniform({50, 85});
  light.inner_degrees = random.uniform({0, 40});
  if (is_punctual(type) || random.uniform() < 0.5) light.range = random.uniform({2, 8});
  // Each gives about as much light in all, so that none is lost beside the others.
  light.intensity = random.uniform({0.5, 1}) * (type == LightType::ambient ? 0.02 : is_placed(type) ? 1 : 0.1);
  if (is_emitter(type)) light.intensity /= shown_area(light);
  return light;
}

// As many of each type as of any other, less what the source does not support. Those of one type come two by two.
std::vector<Light> supported_lights(RandomCases& random, const Support& support, double size) {
  std::vector<Light> lights;
  for (std::size_t turn = 0; lights.size() < light_count && turn < 64 * light_count; ++turn) {
    const Light light = any_light(random, light_types[turn / 2 % light_types.size()], size);
    if (!why_unsupported(light, support)) lights.push_back(light);
  }
  return lights;
}

// Fisher and Yates's, since std::shuffle differs between standard libraries.
std::vector<Light> shuffled(RandomCases& random, std::vector<Light> lights) {
  for (std::size_t left = lights.size(); left > 1; --left) {
    std::swap(lights[left - 1], lights[static_cast<std::size_t>(random.uniform({0, static_cast<double>(left)}))]);
  }
  return lights;
}

// Before every fourth light comes one that a loop might trip over: it is off, or dazzling but of no effect here, or it
// shares the next one's place.
std::vector<Light> with_awkward_ones(std::span<const Light> lights, const Support& support) {
  std::vector<Light> all;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    Light awkward = lights[i];
    if (i % 16 == 0) {
      awkward.intensity = 0;
    } else if (i % 16 == 4) {
      awkward = directional_light({0.3, 0.2, 1});  // From below the wall.
      awkward.intensity = 1e5;
      awkward.color = {0, 1, 0};  // It raises the scale of an error, so it leaves two channels alone.
    } else if (is_punctual(awkward.type)) {
      awkward.range = *awkward.range / 2;
      awkward.outer_degrees = 45;
    }
    const bool differs = awkward != lights[i] && (i % 4 == 0 || is_punctual(awkward.type));
    if (differs && !why_unsupported(awkward, support)) all.push_back(awkward);
    all.push_back(lights[i]);
  }
  return all;
}

Scene wall_under(std::span<const Light> lights, double roughness = 0.6) {
  Scene scene = wall_lit_by(lights.front(), 0.1, mirror_metal(roughness));
  scene.lights.assign(lights.begin(), lights.end());
  scene.camera.width = 48;
  scene.camera.height = 32;
  return scene;
}

// Of the light that matters least, its greatest share of any judged pixel's scale.
double least_greatest_share(const Frame& frame) {
  double least = 1;
  for (const Light& light : frame.lights) {
    const auto alone = estimates_for(frame, {&light, 1}, frame.judged(), {.specular = false});
    double greatest = 0;
    for (std::size_t i = 0; i < alone.size(); ++i) {
      greatest = std::max(greatest, largest_channel(alone[i].value.diffuse / frame.truth.scale[frame.judged()[i]]));
    }
    least = std::min(least, greatest);
  }
  return least;
}

void check_diffuse(Probe& probe, std::span<const Light> lights) {
  const Frame& frame = probe.render("wall", wall_under(lights));
  probe.expect_match("against the reference", frame, tolerance::exact_diffuse);
  probe.expect("the light that matters least", least_greatest_share(frame), "of a pixel")
      .of_the_host()
      .above(10 * tolerance::exact_diffuse.relative, "ten times the limit, so that the loss of any one light fails");
}

// A source that takes fewer lights at once gets them in as many scenes as hold two of every type.
void in_groups(Probe& probe, std::string_view name, std::span<const Light> lights,
               const std::function<void(std::span<const Light>)>& check) {
  // One that takes a single light has nothing to mix, and skips every scene.
  const auto most = static_cast<std::size_t>(std::max(probe.support().max_lights.value_or(int{light_count}), 2));
  for (std::size_t first = 0; first < std::min(lights.size(), 2 * light_types.size()); first += most) {
    const std::string section = std::string(name) + (first > 0 ? " from " + std::to_string(first + 1) : "");
    probe.section(section, [&] { check(lights.subspan(first, std::min(most, lights.size() - first))); });
  }
}

// A shader may have an array for each type, which ten of a kind would not fill.
std::vector<Light> of_one_type(RandomCases& random, Support support, LightType type, double size) {
  if (!support.has_light(type)) return {};
  support.lights = {std::string(name_of(type))};
  std::vector<Light> lights = supported_lights(random, support, size);
  lights.resize(std::min(lights.size(), static_cast<std::size_t>(support.max_lights.value_or(int{light_count}))));
  return lights;
}

void check_one_type(Probe& probe, RandomCases& random, LightType type) {
  const std::vector<Light> lights = of_one_type(random, probe.support(), type, 0.4);
  if (lights.size() < 2) return;
  probe.section(std::string(name_of(type)) + " lights only", [&] {
    Scene scene = wall_under(lights);
    scene.camera.width = 24;
    scene.camera.height = 16;
    probe.expect_match("against the reference", probe.render("wall", scene), tolerance::exact_diffuse);
    if (is_emitter(type) || type == LightType::ambient) return;
    probe.expect_match("highlights", probe.render("highlights", scene, Output::specular), tolerance::point_specular);
  });
}

// An emitter's fitted error would hide the loss of one highlight among so many, so these are tiny if they may be.
void check_highlights_of_emitters(Probe& probe, RandomCases& random, LightType type) {
  std::vector<Light> lights = of_one_type(random, probe.support(), type, 1e-6);
  const bool tiny = !lights.empty();
  if (!tiny) lights = of_one_type(random, probe.support(), type, 0.4);
  if (lights.size() < 2) return;
  probe.section(std::string(name_of(type)) + " highlights only", [&] {
    Scene scene = wall_under(lights);
    scene.camera.width = 9;  // Each pixel costs 80 integrals.
    scene.camera.height = 6;
    const Frame& frame = probe.render("wall", scene, Output::specular);
    if (tiny) {
      probe.expect_match("against the reference", frame, tolerance::point_specular);
    } else {
      probe.expect_summed_match("against the reference", frame, tolerance::fitted_specular);
    }
  });
}

void mixed_lights(Probe& probe) {
  RandomCases random(64);
  const std::vector<Light> paired = supported_lights(random, probe.support(), 0.4);
  const std::vector<Light> mixed = shuffled(random, paired);
  // The highlight of so small an emitter has no fitted error, which would hide the loss of one light among so many.
  const std::vector<Light> tiny = shuffled(random, supported_lights(random, probe.support(), 1e-6));

  const auto diffuse = [&](std::span<const Light> lights) { check_diffuse(probe, lights); };
  in_groups(probe, "diffuse, in pairs", paired, diffuse);
  in_groups(probe, "diffuse, shuffled", mixed, diffuse);
  in_groups(probe, "specular, tiny emitters", tiny, [&](std::span<const Light> lights) {
    const Frame& frame = probe.render("wall", wall_under(lights), Output::specular);
    probe.expect_match("against the reference", frame, tolerance::point_specular);
  });
  in_groups(probe, "specular, shuffled", mixed, [&](std::span<const Light> lights) {
    const Frame& frame = probe.render("wall", wall_under(lights), Output::specular);
    probe.expect_summed_match("against the reference", frame, tolerance::fitted_specular);
  });

  in_groups(probe, "diffuse, awkward", with_awkward_ones(mixed, probe.support()), [&](std::span<const Light> lights) {
    probe.expect_match("against the reference", probe.render("wall", wall_under(lights)), tolerance::exact_diffuse);
  });
  in_groups(probe, "specular, awkward and glossy", with_awkward_ones(tiny, probe.support()),
            [&](std::span<const Light> lights) {
              const Frame& frame = probe.render("wall", wall_under(lights, 0.1), Output::specular);
              probe.expect_match("against the reference", frame, tolerance::point_specular);
            });
  for (const LightType type : light_types) check_one_type(probe, random, type);
  for (const LightType type : light_types) {
    if (is_emitter(type)) check_highlights_of_emitters(probe, random, type);
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"mixed_lights", "Eighty lights of every type on one surface all count, in any order.", "the reference's sum"},
      lux::mixed_lights);
}
