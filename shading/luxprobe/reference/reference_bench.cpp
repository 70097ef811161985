// Integrals a second: on one core for each shape and kind of scene, and then on every core.
#include <benchmark/benchmark.h>

#include <string>

#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/reference.h"

namespace lux::reference {
namespace {

constexpr Request diffuse_only{.specular = false};
constexpr Request ggx_only{.diffuse = false, .relative_error = 1e-4};

std::vector<Case> cases_in(const Domain& domain) { return RandomCases(9).take(1000, domain); }

void one_core(benchmark::State& state, const Domain& domain, const Request& request) {
  const std::vector<Case> cases = cases_in(domain);
  while (state.KeepRunningBatch(std::ssize(cases))) {
    for (const Case& one : cases) benchmark::DoNotOptimize(evaluate(one.light, one.surface, request));
  }
  state.SetItemsProcessed(state.iterations());
}

void every_core(benchmark::State& state) {
  const std::vector<Case> cases = cases_in({.placement = Placement::in_highlight});
  while (state.KeepRunningBatch(std::ssize(cases))) benchmark::DoNotOptimize(evaluate(cases, ggx_only));
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(every_core)->UseRealTime();

[[maybe_unused]] const bool registered = [] {
  for (const auto& [shape, type] : {std::pair{"rect", LightType::rect},
                                    {"disk", LightType::disk},
                                    {"sphere", LightType::sphere},
                                    {"tube", LightType::tube}}) {
    const auto add = [name = std::string(shape)](const char* scene, const Domain& domain, const Request& request) {
      benchmark::RegisterBenchmark((name + "/" + scene).c_str(), one_core, domain, request);
    };
    const Placement highlight = Placement::in_highlight;
    add("diffuse", {.type = type}, diffuse_only);
    add("ggx", {.type = type, .placement = highlight}, ggx_only);
    add("ggx_huge", {.type = type, .half_size = {1, 10}}, ggx_only);
    add("ggx_glossy", {.type = type, .roughness = {0.045, 0.1}, .placement = highlight}, ggx_only);
    add("ggx_grazing", {.type = type, .view_cosine = {1e-4, 0.05}, .placement = highlight}, ggx_only);
  }
  return true;
}();

}  // namespace
}  // namespace lux::reference
