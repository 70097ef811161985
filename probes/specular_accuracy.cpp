// No fitted highlight is exact, so it is held to a share of the error of the best one in common use: the tables of
// Heitz, Dupuy, Hill and Neubelt (2016). Errors are summed over random cases of each kind. Bands of roughness and of
// view are then judged apart, so that a bad corner cannot hide in a good average.
#include <algorithm>

#include "luxprobe/probe/probe.h"
#include "luxprobe/probe/published_ltc.h"
#include "luxprobe/reference/random_cases.h"

namespace lux {
namespace {

using published_ltc::Band, published_ltc::bands, published_ltc::Kind, published_ltc::kinds;
using reference::Placement;

constexpr std::size_t cases_of_a_kind = 384;

// The red channel of a random case is a metal, and the green one a dielectric.
void expect_sums(Probe& probe, std::string_view name, const Frame& frame,
                 const std::function<bool(std::size_t)>& counts, const Vec2& limit_percent, std::string_view basis) {
  if (!frame.observation.absence && std::ranges::none_of(frame.judged(), counts)) return;
  Rgb error(0), truth(0);
  for (const std::size_t i : frame.judged()) {
    if (!counts(i)) continue;
    error += glm::abs(frame.rendered[i] - frame.reference[i]) + frame.truth.error[i];
    truth += frame.reference[i];
  }
  for (const int channel : {0, 1}) {
    probe
        .expect_share(std::string(name) + (channel == 0 ? ", metal" : ", dielectric"), error[channel] / truth[channel],
                      "summed relative error")
        .under_declared_conventions()
        .on_any_cases()
        .below(std::max(limit_percent[channel], 0.2) / 100, basis);
  }
}

void check_shape(Probe& probe, LightType type) {
  reference::RandomCases random(5);
  std::vector<Case> cases;
  for (Kind kind : kinds) {
    kind.domain.type = type;
    std::ranges::copy(random.take(cases_of_a_kind, kind.domain), std::back_inserter(cases));
  }
  probe.allow_restaging(static_cast<int>(std::size(kinds)));
  const Frame& frame = probe.measure("cases", cases, Output::specular, 64);

  for (std::size_t k = 0; k < std::size(kinds); ++k) {
    const bool tube = type == LightType::tube;
    const Vec2 share(tube || kinds[k].name == "small" ? 0.5 : 0.25, 0.5);
    expect_sums(
        probe, kinds[k].name, frame, [&](std::size_t i) { return i / cases_of_a_kind == k; },
        share * (tube ? kinds[k].published_for_tubes : kinds[k].published),
        "a quarter of the published tables' error, or half for dielectrics, tubes and small lights; at least 0.2%");
  }
  for (const Band& band : bands) {
    const auto within = [&](std::size_t i) { return i < 2 * cases_of_a_kind && band.holds(frame.surfaces[i]); };
    expect_sums(probe, band.name, frame, within, band.published, "the published tables' own error in this band");
  }

  const auto tiny = random.take(256, {.type = type, .half_size = {1e-6, 1e-4}, .placement = Placement::in_highlight});
  probe.allow_restaging(1);
  probe.expect_summed_match("tiny", probe.measure("tiny", tiny, Output::specular), tolerance::point_specular);
}

void specular_accuracy(Probe& probe) {
  for (const LightType type : {LightType::rect, LightType::disk, LightType::sphere, LightType::tube}) {
    probe.section(name_of(type), [&] { check_shape(probe, type); });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(
      argc, argv,
      {"specular_accuracy", "Emitters' highlights have a fraction of the error of the published LTC tables.",
       "the reference, on seeded random cases"},
      lux::specular_accuracy);
}
