// results.json as text, for the page that embeds it.
#pragma once

#include <string>
#include <string_view>

#include "luxprobe/report/results.h"

namespace lux {

std::string results_json(const RunResult& run);

// A JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace lux
