// Results for the terminal and for scripts.
#pragma once

#include <span>
#include <string>

#include "luxprobe/store/trees.h"

namespace lux {

// "different: 12 of 65536 pixels differ", and the facts below it. The name is left out if it is empty.
std::string pair_text(const PairResult& result);

// "497 same, 2 different, 1 new".
std::string totals_text(std::span<const PairResult> results);

std::string pair_json(const ImageComparison& comparison, const Path& diff_image);
std::string trees_json(std::span<const PairResult> results, std::span<const std::string> passed_over);

// A line that counts them and names the first few, or nothing if there are none.
std::string passed_over_text(std::span<const std::string> files);

}  // namespace lux
