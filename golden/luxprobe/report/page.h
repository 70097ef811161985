// report.html, whose sources are in page/.
#pragma once

#include "luxprobe/results/results.h"

namespace lux {

// Also writes the folder report.values, from which the page loads the values of the images that it shows.
void write_page(const Path& folder, const RunResult& run);

}  // namespace lux
