// How often a correct renderer's frame fails, over more frames than a test can afford. A run of 2,000 frames in three
// channels is promised one alarm in 1,000, which is one in six million of these.
#include <benchmark/benchmark.h>

#include "luxprobe/judge/noise_test.h"

namespace lux::simulation {
namespace {

void false_alarms(benchmark::State& state) {
  Renderer renderer(all_tails[state.range(0)], 5);
  double alarms = 0;
  double passed = 0;
  for ([[maybe_unused]] auto frame : state) {
    const Bias bias = renderer.judge(16, 0.02, [](std::size_t) { return 1; });
    alarms += fails(bias) ? 1 : 0;
    passed += passes(bias) ? 1 : 0;
  }
  state.counters["alarms"] = alarms;
  state.counters["passed"] = passed;
}
BENCHMARK(false_alarms)->DenseRange(0, 3)->Iterations(300'000);

}  // namespace
}  // namespace lux::simulation
