// How one process runs probe after probe, and so starts the driver only once.
//
// The suite starts a probe with `handover_variable` set to that probe's file. When it is done, it need not exit. It may
// print an offer on both streams, and read from stdin the name of the next probe, or an empty line.
#pragma once

#include "luxprobe/base/process.h"

namespace lux {

inline constexpr const char* handover_variable = "LUXPROBE_HANDOVER";

struct Offer {
  int exit_code = 0;               // Of the probe that is done.
  std::vector<std::string> names;  // Of those that the process can run.
};

std::string offer_text(const Offer& offer);

// If both streams hold an offer, this cuts it off them.
std::optional<Offer> take_offer(ProcessResult& so_far);

}  // namespace lux
