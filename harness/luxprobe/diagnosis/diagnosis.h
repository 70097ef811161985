// Says what is probably wrong behind a failed check, from the numbers alone, and nothing where no pattern fits.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/diagnosis/readings.h"

namespace lux {

class Diagnosis {
 public:
  // All of a probe's frames. A pattern must hold in every one that shows the same lobe of the same kind of light,
  // whether it failed or not, which rules out most coincidences.
  explicit Diagnosis(std::span<const Frame* const> frames) : frames_(frames.begin(), frames.end()) {}

  // Sets the check's message, and its worst case if it has none.
  void explain(CheckResult& check, std::span<const Frame* const> evidence);

 private:
  const diagnosis::Readings& readings_of(const Frame* frame);
  std::optional<diagnosis::Reading> worst_reading(const CheckResult& check, std::span<const Frame* const> evidence);

  std::vector<const Frame*> frames_;
  std::map<const Frame*, diagnosis::Readings> readings_;  // Many checks may rest on one frame.
  std::map<diagnosis::Subject, std::string> findings_;
};

}  // namespace lux
