#include "own_probes.h"

#include "luxprobe/probe/series.h"
#include "probe_mains.h"

namespace lux {

int run_own_probe(const char* name, int argc, char** argv) { return run_series(probe_mains, name, argc, argv); }

}  // namespace lux
