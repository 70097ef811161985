// A process that runs one probe, and then any others that the suite hands it: see results/handover.h.
#pragma once

#include <memory>
#include <span>
#include <string_view>

namespace lux {

class Source;

struct ProbeMain {
  std::string_view name;
  int (*main)(int argc, char** argv);
};

// Each is given the same arguments. Returns the last one's exit code.
int run_series(std::span<const ProbeMain> probes, std::string_view first, int argc, char** argv);

// The source that the last probe left, if any. A probe takes it, and puts it back only if all went well. Null unless
// the suite may hand this process another probe.
std::unique_ptr<Source>* spare_source();

}  // namespace lux
