#pragma once

#include <functional>

#include "luxprobe/base/files.h"

namespace lux {

// Calls `read` to read the inputs, and however that ends, leaves no earlier render's picture or verdict in `folder` to
// pass for this one's. If this one `will_report`, the report of any other command goes too.
void replace_earlier_render(const Path& folder, bool will_report, const std::function<void()>& read);

}  // namespace lux
