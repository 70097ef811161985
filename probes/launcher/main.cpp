// The executable of the probe LUX_PROBE.
#include "own_probes.h"

int main(int argc, char** argv) { return lux::run_own_probe(LUX_PROBE, argc, argv); }
