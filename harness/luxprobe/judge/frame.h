// A question with its truth and its observation, as probes read them.
#pragma once

#include "luxprobe/judge/observation.h"

namespace lux {

struct Frame : Question {
  Frame(Question question, Truth new_truth, Observation new_observation)
      : Question(std::move(question)), truth(std::move(new_truth)), observation(std::move(new_observation)) {}
  Frame(const Frame& other) : Frame(other, other.truth, other.observation) {}
  Frame& operator=(const Frame&) = delete;

  const Truth truth;
  const Observation observation;

  const Values& rendered = observation.value;
  const Values& reference = truth.value;

  // The pixels that are held to the reference.
  const Pixels& judged() const { return truth.judged; }
};

}  // namespace lux
