// Holds one lobe of one light to the laws that were found, on cases that played no part in finding them.
#pragma once

#include "luxprobe/identify/presence.h"
#include "luxprobe/judge/check.h"

namespace lux::identification {

// What is wrong with one lobe of one light. Those of a kind in the same lobe are reported as one, by the largest.
struct Flaw {
  enum class Kind { unanswered, not_finite, core_brdf, off, off_in_sum };

  Kind kind;
  LobeOfLight lobe;
  double size = 0;
  Fault fault;  // Its words go on from the lobe's name.
};

// Cases in which everything varies at once, their answers, and the truth as a run would judge it.
class Confirmation {
 public:
  Confirmation(const Witness& witness, const Support& support, const LobeOfLight& lobe, const Laws& laws);

  double limit() const;
  // The factor between the answers and the truth, with the fewest digits that fit. None unless most cases agree on it.
  std::optional<double> gain() const;

  std::optional<Flaw> why_not_finite() const;
  std::optional<Flaw> why_off(double gain) const;

 private:
  std::string where_off(const Values& nits) const;
  std::optional<Flaw> why_biased(const Observation& nits) const;
  Case case_at(std::size_t pixel) const { return {question_.lights[pixel], question_.surfaces[pixel]}; }

  LobeOfLight lobe_;
  bool is_fitted_;
  Question question_;
  Observation seen_;
  Truth truth_;  // At the finite answers.
};

}  // namespace lux::identification
