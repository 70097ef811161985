#include "luxprobe/identify/frames.h"

#include "luxprobe/base/error.h"
#include "luxprobe/identify/presence.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/sources/judge_source.h"
#include "luxprobe/sources/restaging.h"

namespace lux {
namespace {

using identification::Testimony;

// Restages each question, and names it by its place in the order in which they always come.
Identification identify_by_pictures(const Budgets& budgets,
                                    const std::function<Observation(const Question&)>& observe) {
  int count = 0;
  const auto ask = [&](Question question) -> Testimony {
    question.name = fmt::format("{}_{}_{}", ++count, name_of(question.lights.front().type), lobe_name(question.output));
    question = exchange::restaged(std::move(question));
    Observation observation =
        question.pictures.empty() ? Observation{Values(question.size(), Rgb(0))} : observe(question);
    return {std::move(question), std::move(observation)};
  };
  return identify(identification::Witness{ask, true}, budgets.support, budgets.conventions);
}

// The slack was worked out in nits, and the engine's unit is not known yet.
void fit_slack_to_unit(const Question& question, Observation& observation) {
  const Truth truth = truth_of(question, sample_of(question, 64));
  std::vector<double> gains;
  for (const std::size_t i : truth.judged) {
    if (truth.value[i].g > 0 && observation.value[i].g > 0) gains.push_back(observation.value[i].g / truth.value[i].g);
  }
  const double gain = identification::median(std::move(gains));
  for (Rgb& slack : observation.allowance.value().slack) slack *= gain;
}

}  // namespace

bool identifies_by_frames(const Support& support) { return support.inputs == std::set<std::string>{"frames"}; }

std::vector<std::string> export_identification(const Path& folder, const Budgets& budgets) {
  if (!identification::has_anything_to_identify(budgets.support)) return {};
  exchange::ExportSource source(folder, identification_scenes, budgets, nullptr);
  identify_by_pictures(budgets, [&](const Question& question) {
    source.observe(question);
    return Observation{truth_of(question, question.covered()).value};  // The core's conventions need no search.
  });
  return source.scenes();
}

Identification identify_frames(const Path& folder, const Budgets& budgets) {
  const Conventions of_files{.clip = budgets.conventions.clip, .bottom_up = budgets.conventions.bottom_up};
  exchange::JudgeSource source(folder, identification_scenes, {budgets.support, of_files});
  return identify_by_pictures(budgets, [&](const Question& question) {
    Observation observation = source.observe(question);
    if (observation.absence) fail("{}", observation.absence->reason);
    fit_slack_to_unit(question, observation);
    return observation;
  });
}

}  // namespace lux
