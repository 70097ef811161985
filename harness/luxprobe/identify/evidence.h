// Answers in which only one part of the catalogue varies, and how well some laws account for them.
#pragma once

#include "luxprobe/identify/identify.h"
#include "luxprobe/judge/question.h"

namespace lux::identification {

// Each series is compared up to a gain of its own, which takes up the exposure and every part that does not vary in
// it. So one part can be found while another follows no entry at all.
struct Trial {
  std::vector<std::vector<Case>> series;
  // Where a window or a cone fades the light out, an error is a share of no less than this much of the full light.
  double least_share = 0;
  int most_pictures = 4;      // For an engine that only draws,
  bool series_apart = false;  // and whether each series has so many of its own.
};

struct Reading {
  Case asked;
  Rgb seen;
  Rgb doubt{0, 0, 0};  // What an engine's file and its placing of the case may have made of that,
  Rgb noise{0, 0, 0};  // and its noise.
};

struct Evidence {
  std::vector<std::vector<Reading>> series;  // Of the supported cases whose answers are finite.
  Output lobe = Output::diffuse;
  double least_share = 0;
  bool is_fitted = false;  // Highlights of emitters with a size, which are held only in sum.
  bool is_drawn = false;   // By an engine, whose rounding may favour any entry that is within the limit.
  bool is_noisy = false;
};

// The core's.
double limit_of(bool is_fitted);

Evidence gather(const Witness& witness, const Support& support, const Trial& trial, Output lobe);

struct Miss {
  double judged = 0;  // The worst error; for fitted evidence, the summed one.
  // For a search: the mean root of each ratio's logarithm. The logarithm shows the way from however far off, and the
  // root leaves a sharp minimum where most cases fit, whatever the others do.
  double mean = 0;
};

// Cases whose lights a run would not hand out under these laws are left aside. Noisy ones are not, or laws could win by
// leaving an unlucky reading out.
Miss miss_of(const Evidence& evidence, const Laws& laws);

// What an engine with these laws and no noise would have answered.
Evidence as_predicted(Evidence evidence, const Laws& laws);

bool is_finite(const Rgb& color);

// 0 if there are none.
double median(std::vector<double> values);

}  // namespace lux::identification
