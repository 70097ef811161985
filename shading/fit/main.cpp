#include <fmt/core.h>

#include "fit/albedo.h"
#include "fit/solver.h"
#include "luxprobe/base/command_line.h"

namespace {

struct Options {
  lux::Path output;
  int groups = 1500;
  int steps = 36;
  bool albedo = false;
};

void declare(lux::Command command) {
  Options& options = command.options<Options>();
  command.add("TABLE.glsl", options.output, "The file to write").required();
  command.add("--groups N", options.groups, "How many pairs of roughness and view to fit to").between(100, 100'000);
  command.add("--steps N", options.steps, "How many steps to take").between(1, 1000);
  command.flag("--albedo", options.albedo, "Fit the albedo of GGX in place of the highlight");
  command.action([&options] {
    if (options.albedo) {
      lux::write_file(options.output, lux::fit::albedo_glsl());
      return 0;
    }
    const auto groups = lux::fit::training_set(static_cast<std::size_t>(options.groups));
    const lux::fit::Table table = lux::fit::solve(groups, options.steps, [&](int step, double loss) {
      fmt::print(stderr, "step {} of {}: loss {:.5f}\n", step, options.steps, loss);
    });
    lux::write_file(options.output, lux::fit::to_glsl(table));
    return 0;
  });
}

}  // namespace

int main(int argc, char** argv) {
  return lux::run_program({"luxfit", "Fits the physical model's highlight to the reference.",
                           "luxfit shading/glsl/luxprobe/physical/table.glsl"},
                          argc, argv, declare);
}
