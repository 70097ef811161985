// A sampler with a wrong weight, or one that misses part of its emitter, is noisy and then settles on the wrong value.
// A right one keeps improving. Lobes here are no narrower than the gaps between 16 samples, so it improves from the
// start.
#include "luxprobe/probe/probe.h"
#include "luxprobe/reference/random_cases.h"

namespace lux {
namespace {

void check_convergence(Probe& probe, LightType type, Output output) {
  std::vector<Case> cases = reference::RandomCases(6).take(
      256, {.type = type, .half_size = {0.1, 0.6}, .roughness = {0.4, 1}, .view_cosine = {0.4, 1}});
  const auto error_with = [&](int samples) {
    for (Case& one : cases) {
      one.light.model = Model::sampled;
      one.light.samples = samples;
    }
    const Frame& frame = probe.measure(std::to_string(samples), cases, output);
    return summed_error(frame.truth, frame.rendered).value;
  };
  const double errors[] = {error_with(16), error_with(64), error_with(256)};

  constexpr std::string_view monte_carlo =
      "four times as many random samples halve the error; even ones must do better";
  probe.expect("error at 64 over error at 16", errors[1] / errors[0]).below(0.5, monte_carlo);
  probe.expect("error at 256 over error at 64", errors[2] / errors[1]).below(0.5, monte_carlo);
  probe.expect_share("error at 256", errors[2], "summed relative error").below(1.0 / 256, "the weight of one sample");
}

void sample_convergence(Probe& probe) {
  for (const LightType type : {LightType::rect, LightType::disk, LightType::sphere, LightType::tube}) {
    probe.section(name_of(type), [&] {
      probe.section("diffuse", [&] { check_convergence(probe, type, Output::diffuse); });
      probe.section("specular", [&] { check_convergence(probe, type, Output::specular); });
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"sample_convergence", "The sampled model nears the true integral as its samples go from 16 to 256.",
       "the reference, on seeded random cases"},
      lux::sample_convergence);
}
