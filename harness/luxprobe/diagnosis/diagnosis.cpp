#include "luxprobe/diagnosis/diagnosis.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>

#include "luxprobe/base/parallel.h"
#include "luxprobe/diagnosis/patterns.h"
#include "luxprobe/lights/units.h"

namespace lux::diagnosis {
namespace {

struct Diagnosis {
  std::string cause;
  std::optional<double> typical_error;
};

using Diagnoses = std::map<Symptom, Diagnosis>;

bool is_black(const Reading& reading) { return reading.measured == Rgb(0); }
bool is_too_bright(const Reading& reading) { return luminance(reading.measured) > luminance(reading.expected); }

// What the wrong readings have in common, as the start of a sentence.
std::string sign_of(const Readings& wrong) {
  if (std::ranges::all_of(wrong, is_black)) return "black";
  if (std::ranges::none_of(wrong, &Reading::lit)) return "lit where it should be dark,";
  if (const auto factor = common_factor(wrong)) return factor->statement + ",";
  if (std::ranges::all_of(wrong, is_too_bright)) return "too bright";
  return std::ranges::none_of(wrong, is_too_bright) ? "too dark" : "wrong";
}

// Where the readings are whose error is at least `least_error`.
std::string describe_region(Readings readings, double least_error, double strays, std::string_view adverb) {
  for (Reading& each : readings) each.error = each.error >= least_error ? each.error : 0;
  const std::optional<std::string> region = confined_to(readings, strays);
  return region ? fmt::format("{} {} {}", sign_of(wrong_ones(readings)), adverb, *region) : "";
}

// For a symptom that needs no truth to be seen.
std::string describe_symptom(Readings readings, Symptom symptom, std::string_view words) {
  for (Reading& each : readings) each.error = each.symptom() == symptom ? INFINITY : 0;
  const std::optional<std::string> region = confined_to(readings, 0);
  return region ? fmt::format("{} only {}", words, *region) : std::string(words);
}

// Across a picture of one material, many a fault is nearly a constant factor.
bool vary_widely(const Readings& readings) {
  const auto spread = [&](auto feature) {
    const auto [least, most] = std::ranges::minmax_element(readings, {}, feature);
    return feature(*most) - feature(*least);
  };
  return spread([](const Reading& each) { return view_cosine(each); }) > 0.5 &&
         spread([](const Reading& each) { return each.surface.roughness; }) > 0.3;
}

// One cause for all that is wrong with the readings.
std::string sole_cause(const Readings& readings, const Laws& laws) {
  if (std::ranges::any_of(readings, &Reading::wrong) && std::ranges::all_of(readings, is_black)) {
    return "all black: was the light not loaded?";
  }
  const std::optional<Factor> factor = common_factor(readings);
  const std::string_view adverb = readings.front().approximate() ? "as a rule" : "everywhere";
  if (factor && !factor->guess.empty()) return fmt::format("{} {}: {}", factor->statement, adverb, factor->guess);
  const auto explanation = readings.front().subject().type == LightType::environment ? sky_fault : reproduced_by;
  if (const std::optional<std::string> suspect = explanation(readings, laws)) return *suspect;
  return factor ? fmt::format("{} {}", factor->statement, vary_widely(readings) ? adverb : "in these frames") : "";
}

std::string cause_by_region(const Readings& readings) {
  const Readings wrong = wrong_ones(readings);
  if (wrong.empty()) return "";
  constexpr double strays = 0.15;
  const bool approximate = readings.front().approximate();
  std::string region = approximate ? "" : describe_region(readings, 0, 0, "only");
  if (region.empty()) region = describe_region(readings, 0, strays, "mostly");
  // A large error may stand out from a small one all round.
  const double largest = std::ranges::max(wrong, {}, &Reading::error).error;
  return region.empty() ? describe_region(readings, largest / 3, approximate ? strays : 0, "above all") : region;
}

// A few black pixels, and not just where the light sets.
bool has_black_specks(const Readings& readings) {
  const auto blacks = std::ranges::count(readings, Symptom::black, &Reading::symptom);
  const auto well_lit = std::ranges::count_if(readings, [](const Reading& each) {
    return each.symptom() == Symptom::black && light_cosine(each.lights.front(), each.surface) > 0.1;
  });
  return 2 * well_lit > blacks && 50 * blacks <= std::ranges::count_if(readings, &Reading::lit);
}

// The median of those that are wrong, as a share of the truth where there is any.
std::optional<double> typical_error(const Readings& readings) {
  std::vector<double> errors;
  for (const Reading& each : readings) {
    const double light = luminance(each.expected);
    if (each.wrong() && light > 0) errors.push_back(luminance(glm::abs(each.measured - each.expected)) / light);
  }
  if (errors.empty()) return std::nullopt;
  return median_of(std::move(errors));
}

// Of readings that have one subject.
Diagnoses explain(Readings readings, const Laws& laws) {
  Diagnoses found{{Symptom::not_finite, {describe_symptom(readings, Symptom::not_finite, "NaN or infinite")}},
                  {Symptom::negative, {describe_symptom(readings, Symptom::negative, "negative")}}};
  std::erase_if(readings, [](const Reading& each) { return !each.has_truth || std::isinf(each.error); });
  if (readings.empty()) return found;

  std::string cause = sole_cause(readings, laws);
  if (cause.empty() && has_black_specks(readings)) {
    // A NaN that a clamp has turned to 0 has a cause of its own, and must not hide that of the rest.
    found[Symptom::black] = {describe_symptom(readings, Symptom::black, "isolated black pixels")};
    std::erase_if(readings, [](const Reading& each) { return each.symptom() == Symptom::black; });
    cause = sole_cause(readings, laws);
  }
  found[Symptom::other] = {cause.empty() ? cause_by_region(readings) : cause, typical_error(readings)};
  found.try_emplace(Symptom::black, found[Symptom::other]);
  return found;
}

// Of one subject's readings.
struct Tally {
  double wrong = 0;
  double excusable = 0;  // How many a right shader may have wrong.
};

// A sum of lights is wrong if one of its terms is, and its few frames fit too many patterns by chance. So it is
// diagnosed by itself only where its lights were not seen one by one.
Diagnosis diagnosis_of(const Complaint& complaint, std::map<Subject, Diagnoses>& explained,
                       const std::map<Subject, Tally>& seen) {
  const Diagnosis own = explained[complaint.subject][complaint.symptom];
  if (complaint.subject.type) return own;
  std::map<std::string, Diagnosis> of_terms;
  bool all_seen_alone = true;
  bool all_right_alone = true;
  for (const LightType type : all_light_types) {
    if (!complaint.types.at(static_cast<std::size_t>(type))) continue;
    Subject term = complaint.subject;
    term.type = type;
    all_seen_alone &= seen.contains(term);
    all_right_alone &= seen.contains(term) && seen.at(term).wrong <= seen.at(term).excusable;
    if (!explained.contains(term)) continue;
    const Diagnosis& found = explained[term][complaint.symptom];
    of_terms.try_emplace(found.cause, found);
  }
  if (!of_terms.empty()) return of_terms.size() == 1 ? of_terms.begin()->second : Diagnosis();
  if (!all_right_alone) return all_seen_alone ? Diagnosis() : own;
  return {"wrong only where lights shine together: is there a limit on their number, or does state leak between them?",
          own.typical_error};
}

}  // namespace

void diagnose(std::span<const Patient> patients) {
  std::map<Subject, Diagnoses> explained;
  for (const Patient& patient : patients) {
    for (const Complaint& complaint : patient.dossier.complaints) explained[complaint.subject];
  }
  if (explained.empty()) return;
  std::map<Subject, Tally> seen;
  for (const Patient& patient : patients) {
    for (const Reading& reading : patient.dossier.readings) {
      Tally& tally = seen[reading.subject()];
      tally.wrong += reading.wrong() ? 1 : 0;
      tally.excusable += reading.approximate() ? reading.outliers() : 0;
    }
  }
  const Laws& laws = std::ranges::find_if(patients, [](const Patient& each) {
                       return !each.dossier.complaints.empty();
                     })->dossier.laws;

  parallel_for(explained.size(), [&](std::size_t index) {
    auto& entry = *std::next(explained.begin(), static_cast<std::ptrdiff_t>(index));
    Readings readings;
    for (const Patient& patient : patients) {
      std::ranges::copy_if(patient.dossier.readings, std::back_inserter(readings),
                           [&](const Reading& each) { return each.subject() == entry.first; });
    }
    entry.second = explain(std::move(readings), laws);
  });

  for (const Patient& patient : patients) {
    for (const Complaint& complaint : patient.dossier.complaints) {
      const Diagnosis found = diagnosis_of(complaint, explained, seen);
      CheckResult& check = patient.checks[complaint.check];
      check.message = check.cause = found.cause;
      check.typical_error = found.typical_error;
    }
  }
}

}  // namespace lux::diagnosis
