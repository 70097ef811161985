// results.json as text, for the page that embeds it.
#pragma once

#include <string>
#include <string_view>

#include "luxprobe/results/results.h"

namespace lux {

std::string results_json(RunResult run);

// `text` with U+FFFD in place of the bytes that are not UTF-8.
std::string valid_utf8(std::string_view text);

}  // namespace lux
