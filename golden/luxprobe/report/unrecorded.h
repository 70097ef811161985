#pragma once

#include "luxprobe/base/files.h"

namespace lux {

// Release 0.1.0 kept no ledger, and an upload may drop hidden files. Adopts the reports in such a folder, with the
// files that belong to them. It takes two that are plainly ours: one alone may be a copy that the user has put there.
void adopt_unrecorded_reports(const Path& folder);

}  // namespace lux
