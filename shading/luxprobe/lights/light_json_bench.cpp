// What `luxprobe eval` pays on the host for each line that it reads.
#include <benchmark/benchmark.h>

#include <cmath>
#include <vector>

#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/packing.h"

namespace lux {
namespace {

void parse_and_pack(benchmark::State& state) {
  std::vector<std::string> lines;
  for (int i = 0; i < 1000; ++i) {
    const auto vector = [&](int k) { return Vec3(std::sin(i + k), std::cos(i * k), std::sin(i - k + 0.5)); };
    const Light light{LightType::rect, vector(1), vector(2), vector(3), 250, {}, {1, 0.5, 0.25}, 1.0 / 3, 1.0 / 7};
    lines.push_back(format_case(std::to_string(i), {light, {vector(4), vector(5), vector(6)}}));
  }
  for ([[maybe_unused]] auto round : state) {
    for (const std::string& line : lines) {
      const NamedCase read = parse_case(line);
      benchmark::DoNotOptimize(pack(read.value.light));
      benchmark::DoNotOptimize(pack(read.value.surface));
    }
  }
  state.SetItemsProcessed(state.iterations() * std::ssize(lines));
}
BENCHMARK(parse_and_pack);

}  // namespace
}  // namespace lux
