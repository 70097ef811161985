// The core's soft shadows against rays through the same tree: the time and the error of each, on random clutter.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/lights/names.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/reference/random_occluders.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/vulkan/gpu.h"
#include "measuring.h"
#include "shadow_rays_frag.h"

namespace lux {
namespace {

using reference::Clutter;

struct Options {
  DeviceOptions device;
  int cases = 32;
  int side = 16;
  std::string type = "rect";
};

constexpr std::array ray_counts{16, 64, 256};

struct Score {
  double nanoseconds = 0;  // For one light on one surface.
  Vec2 error{0, 0};        // Diffuse and specular, in percent of the summed truth.
};

// Each case is shaded `side` x `side` times over, as neighbouring pixels see much the same triangles.
Score score(Gpu& gpu, std::span<const Case> cases, std::span<const reference::Estimate> truth, int samples, int side) {
  Score total;
  Vec2 light(0);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    std::array lights{cases[i].light};
    lights[0].samples = samples;
    const std::vector surfaces(static_cast<std::size_t>(side) * static_cast<std::size_t>(side), pack(cases[i].surface));
    const ShadeJob job{.surfaces = surfaces, .lights = lights, .row_length = side};
    const Shaded shaded = gpu.shade(job);
    const double seconds = std::min(shaded.device_seconds, least_device_seconds(gpu, job, 2));
    total.nanoseconds += 1e9 * seconds / static_cast<double>(surfaces.size() * cases.size());
    const Vec2 expected(truth[i].value.diffuse.r, truth[i].value.specular.r);
    total.error += abs(Vec2(shaded.lighting[0].diffuse.r, shaded.lighting[0].specular.r) - expected);
    light += expected;
  }
  total.error *= 100.0 / light;
  return total;
}

// On the straight line, in logarithms, through the two nearest counts of rays.
Vec2 error_in_time(const std::array<Score, 3>& rays, double nanoseconds) {
  const std::size_t first = nanoseconds < rays[1].nanoseconds ? 0 : 1;
  const Score& fewer = rays[first];
  const Score& more = rays[first + 1];
  const double along = std::log(nanoseconds / fewer.nanoseconds) / std::log(more.nanoseconds / fewer.nanoseconds);
  return fewer.error * pow(more.error / fewer.error, Vec2(along));
}

int run(const Options& options) {
  const auto type = from_name<LightType>(options.type, "--type");
  constexpr std::size_t kinds = reference::clutter_names.size();
  std::array<std::vector<Case>, kinds> cases;
  std::array<std::vector<reference::Estimate>, kinds> truth;
  reference::RandomCases random(1);
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    for (int i = 0; i < options.cases; ++i)
      cases[kind].push_back(cluttered_case(random, type, static_cast<Clutter>(kind)));
    truth[kind] = reference::evaluate(cases[kind], {.relative_error = 1e-4});
  }
  std::array<Score, kinds> core;
  {
    Gpu gpu(options.device);
    fmt::print("{}: {} lights; ns for each surface, and the summed error of diffuse and metal in percent\n",
               gpu.info().name, options.type);
    for (std::size_t kind = 0; kind < kinds; ++kind)
      core[kind] = score(gpu, cases[kind], truth[kind], 64, options.side);
  }
  Gpu gpu(options.device,
          UserShader{.spirv = std::string(embedded::shadow_rays_frag), .extensions = {Extension::shadows}});
  fmt::print("{:10}{:>27}{:>27}{:>27}\n", "clutter", "the core", "64 rays", "rays in the core's time");
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    std::array<Score, 3> rays;
    for (std::size_t i = 0; i < rays.size(); ++i)
      rays[i] = score(gpu, cases[kind], truth[kind], ray_counts[i], options.side);
    fmt::print("{:10}", reference::clutter_names[kind]);
    for (const Score& each :
         {core[kind], rays[1], Score{core[kind].nanoseconds, error_in_time(rays, core[kind].nanoseconds)}}) {
      fmt::print("{:13.2f}{:7.3f}{:7.2f}", each.nanoseconds, each.error.x, each.error.y);
    }
    fmt::print("\n");
  }
  return 0;
}

void declare(Command command) {
  Options& options = command.options<Options>();
  add_device_options(command, options.device);
  command.add("--cases N", options.cases, "Of each kind of clutter").between(1, 1000);
  command.add("--side N", options.side, "Each case is shaded N x N times; a GPU needs 256").between(4, 1024);
  command.add("--type TYPE", options.type, "rect by default").one_of({"rect", "disk", "sphere", "tube"});
  command.action([&options] { return run(options); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::run_program(
      {"shadow_cost", "Times the core's shadows and plain rays on a device.", "shadow_cost --side 256"}, argc, argv,
      lux::declare);
}
