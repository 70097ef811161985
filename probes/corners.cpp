// A fault can hide wherever no case falls: on a wet road, under a wide crisp spot, inside a sphere. Here every
// parameter is drawn by itself, so any corner that three of them bound holds cases. Where floats cannot place a case it
// is still judged, against a scale that grows with its condition number.
#include "luxprobe/probe/corners.h"

#include <algorithm>

#include "luxprobe/judge/scales.h"
#include "luxprobe/probe/independent_cases.h"
#include "luxprobe/probe/probe.h"

namespace lux {
namespace {

using reference::RandomCases;

const Frame& measure_anywhere(Probe& probe, std::span<const Case> cases, Output output) {
  Question question = question_of("cases", cases, output, 64);
  question.may_be_ill_conditioned = true;
  return probe.ask(std::move(question));
}

// Each case's error beyond rounding, and its true highlight, as shares of its own scale: a dim light counts as much as
// a bright one.
struct FittedShares {
  Values errors;
  Values highlights;
  // The same two, as shares of the highlight or of white matte, if brighter.
  Values errors_beside_matte;
  Values highlights_beside_matte;
};

FittedShares fitted_shares(const Frame& frame, std::span<const Case> cases) {
  const std::vector<reference::Estimate> matte = reference::evaluate(cases, {.diffuse = false, .specular = false});
  const Values black(frame.size(), Rgb(0));
  FittedShares shares{black, black, black, black};
  for (const std::size_t i : frame.judged()) {
    const Rgb white = frame.truth.brdf_gain * matte[i].facing;
    const Rgb scale = max(scale_of_fitted_case(frame.truth.scale[i], white), 1e-300);
    const double rounding = rounding_share(cases[i].light, cases[i].surface, Output::specular, frame.truth.laws);
    const Rgb error = abs(frame.rendered[i] - frame.reference[i]);
    // No case counts for more than if it were black, or the fit's rare large errors would rule every sum.
    shares.errors[i] = clamp(error / scale - rounding, 0.0, 1.0);
    shares.highlights[i] = frame.reference[i] / scale;
    shares.errors_beside_matte[i] = max(error - rounding * scale, 0.0) / max(scale, white);
    shares.highlights_beside_matte[i] = frame.reference[i] / max(scale, white);
  }
  return shares;
}

double view_cosine(const Surface& surface) { return dot(surface.normal, surface.view); }

// Toward the horizon a fit has rare large errors, so only there are single cases excused.
void check_single_cases(Probe& probe, const Frame& frame, const FittedShares& shares) {
  const auto share_far_off = [&](const Values& errors) {
    const auto count = std::ranges::count_if(errors, [](const Rgb& error) { return !(largest_channel(error) < 0.2); });
    return static_cast<double>(count) / std::max(static_cast<double>(frame.judged().size()), 1.0);
  };
  Values errors = shares.errors_beside_matte;
  probe.expect("cases that are 20% off", share_far_off(errors), "of all")
      .if_black(share_far_off(shares.highlights_beside_matte))
      .under_declared_conventions()
      .on_any_cases()
      .below(0.01, "the published LTC tables are that far off on average at grazing views; here it must be rare");
  for (const std::size_t i : frame.judged()) {
    if (view_cosine(frame.surfaces[i]) < 0.1) errors[i] = Rgb(0);
  }
  probe.expect_peak("worst case, n.v over 0.1", frame, errors, "of the highlight or of white matte, if brighter")
      .if_black(1)
      .under_any_conventions()
      .on_any_cases()
      .below(frame.lights.front().type == LightType::tube ? 0.4 : 0.2,
             "as in whole_domain: the published tables' average at grazing views; twice that for a tube");
}

// A fit promises its highlight mainly in sum, so the sum is taken corner by corner.
void check_fitted_highlight(Probe& probe, std::span<const Case> asked) {
  // So that it takes two wholly wrong cases to fail a corner, however few bright ones it has.
  constexpr double least_highlights = 8;
  const Frame& frame = probe.measure("cases", asked, Output::specular, 64);
  const std::vector<Case> cases = cases_of(frame);
  const FittedShares shares = fitted_shares(frame, cases);
  check_single_cases(probe, frame, shares);
  const auto is_less_wrong = [&](std::size_t a, std::size_t b) {
    return largest_channel(shares.errors[a]) < largest_channel(shares.errors[b]);
  };

  std::vector<Corner> corners = corners_of(cases);
  corners.push_back({"any case lies", frame.judged()});
  const auto expect_worst = [&](std::string_view name, double least_view_cosine) {
    Values at_worst_case(frame.size(), Rgb(0));
    double worst = 0;
    std::string_view where = corners.back().bounds;
    for (Corner& corner : corners) {
      std::erase_if(corner.cases, [&](std::size_t i) { return view_cosine(cases[i].surface) < least_view_cosine; });
      double error = 0;
      double highlight = 0;
      for (const std::size_t i : corner.cases) {
        error += largest_channel(shares.errors[i]);
        highlight += largest_channel(shares.highlights[i]);
      }
      error /= std::max(highlight, least_highlights);
      if (!(error > worst)) continue;
      worst = error;
      where = corner.bounds;
      at_worst_case[std::ranges::max(corner.cases, is_less_wrong)] = Rgb(error);
    }
    return probe.expect_peak(name, frame, at_worst_case, std::string("summed relative error where ").append(where))
        .if_black(1)
        .under_any_conventions()
        .on_any_cases();
  };
  expect_worst("worst corner", -1).below(0.2, "the published LTC tables' average error at grazing views");
  expect_worst("worst corner, n.v over 0.2", 0.2)
      .below(0.07, "the published LTC tables' average error on random lights");
}

void corners(Probe& probe) {
  probe.allow_restaging(2);
  for (const LightType type : light_types) {
    RandomCases random(100 + static_cast<std::uint64_t>(type));
    // An ambient light has only a colour, and the surface should not matter to it.
    const std::size_t count = type == LightType::ambient ? 512 : cases_to_fill_every_corner;
    const std::vector<Case> cases = independent_cases(random, type, count);
    const std::vector<Case> points =
        is_emitter(type) ? independent_cases(random, type, count, EmitterSizes::point_like) : cases;
    probe.section(name_of(type), [&] {
      probe.section("diffuse", [&] {
        probe.expect_match("every case", measure_anywhere(probe, cases, Output::diffuse), tolerance::conditioned);
      });
      probe.section(is_emitter(type) ? "tiny, specular" : "specular", [&] {
        probe.expect_match("every case", measure_anywhere(probe, points, Output::specular), tolerance::conditioned);
      });
      if (is_emitter(type)) probe.section("specular", [&] { check_fitted_highlight(probe, cases); });
      if (type == LightType::ambient) return;
      for (const Output output : {Output::diffuse, Output::specular}) {
        const bool diffuse = output == Output::diffuse;
        const auto modelled =
            modelled_cases(random, type, count / 2, diffuse ? EmitterSizes::any : EmitterSizes::point_like);
        probe.section(diffuse ? "as modelled, diffuse" : "as modelled, specular", [&] {
          probe.expect_match("every case", measure_anywhere(probe, modelled, output), tolerance::conditioned);
        });
      }
    });
  }
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::probe_main(argc, argv,
                         {"corners", "Both lobes are right in every corner of the domain that three parameters bound.",
                          "the reference, on seeded cases whose parameters are drawn independently"},
                         lux::corners);
}
