// The text of each report. Whatever names and messages hold, they stay text in every one.
#pragma once

#include <string>

#include "luxprobe/results/results.h"

namespace lux {

// "name,Status,seconds" for each probe, as deqp-runner writes it. The file is also a valid baseline.
std::string results_csv(const RunResult& run);

// `folder` is the run's folder as seen from the root of the checkout, where GitLab looks for attachments.
std::string junit_xml(const RunResult& run, const Path& folder);

// GitHub's Markdown, well within the 1 MiB that a step may write.
std::string step_summary(const RunResult& run);

}  // namespace lux
