// A mediump shader is held to the truth at full precision, and to its own values at half. So its laws and its
// precision are judged apart, and the first by limits that no half could meet.
#pragma once

#include "luxprobe/probe/notebook.h"

namespace lux {

// Records one check, on the frame that suffers most. Does nothing if no frame was shaded at half precision.
void expect_the_same_at_half_precision(Notebook& notebook, const Evidence& frames);

// Says why that check failed. A diagnosis could not, since it reads the values at full precision.
void blame_half_precision(CheckResult& check);

}  // namespace lux
