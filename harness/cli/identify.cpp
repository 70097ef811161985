// luxprobe identify: says which conventions a shader follows, and declares them.
#include "luxprobe/identify/identify.h"

#include <fmt/format.h>

#include "luxprobe/base/terminal.h"
#include "luxprobe/compiler/compile.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/vulkan/gpu.h"
#include "subcommands.h"

namespace lux {
namespace {

struct IdentifyOptions {
  Path file;
  DeviceOptions device;
  ShaderOptions shader;
};

void print_row(std::string_view label, Color color, std::string_view text) {
  fmt::print("{} {}\n", colored(fmt::format("{:<9}", label), color), text);
}

void print_identification(const Identification& result) {
  for (const PartFinding& part : result.parts) {
    if (part.found) {
      print_row("found", Color::green, part.words);
    } else {
      print_row(
          "not found", Color::red,
          fmt::format("{}: the nearest, up to {} off, is {}", key_of(part.part), as_percent(part.miss), part.words));
    }
  }
  if (result.scale != 1) print_row("found", Color::green, "all values times " + factor_in_words(result.scale));
  for (const Fault& fault : result.faults) {
    print_row("fault", Color::red, fault.words);
    if (fault.example) print_row("", Color::dim, colored(format_case("", *fault.example), Color::dim));
  }
}

int identify_shader(const IdentifyOptions& options) {
  const std::string before = std::filesystem::exists(options.file) ? read_budgets_text(options.file) : "";
  const Budgets budgets = parse_budgets(before, options.file);
  const bool has_support = declares_support(before);

  std::optional<Gpu> gpu(std::in_place, options.device, load_shader(options.shader));
  Identification result = identify([&](std::span<const Case> cases) { return gpu->shade(cases); },
                                   has_support ? std::optional(budgets.support) : std::nullopt, budgets.conventions);
  gpu.reset();
  for (const std::string& message : validation_messages()) result.faults.push_back({message});
  print_identification(result);

  std::string text = before;
  if (!has_support && result.support.lights) {
    text = with_support(text, result.support);
    print_row("supports", Color::yellow,
              fmt::format("{} lights, going by its answers; no others will be judged",
                          fmt::join(*result.support.lights, ", ")));
  }
  text = with_conventions(text, result.laws, result.scale);
  // Through any symbolic link, so that the file that it names is the one that changes.
  if (text != before) write_file(std::filesystem::weakly_canonical(options.file), text);
  fmt::print("{} {} declares {}\n", printable(options.file.string()), text == before ? "already" : "now",
             describe(result.laws));

  if (!result.is_whole()) {
    fmt::print("'luxprobe run' says more of the rest, and 'luxprobe approve --accept-failures' can hold it as it is\n");
  } else if (budgets.conventions.self_consistent) {
    fmt::print("Remove self_consistent, and the BRDF is judged too\n");
  }
  return result.is_whole() ? exit_holds : exit_does_not_hold;
}

}  // namespace

void declare_identify(Command parent) {
  const Command command =
      parent.subcommand("identify", "Find a shader's falloff, cone and BRDF from its numbers, and declare them",
                        "luxprobe identify mine.toml --shader mine.glsl");
  auto& options = command.options<IdentifyOptions>();
  command.add("BUDGETS", options.file, "The budgets to write, or whose conventions to update").required();
  add_device_options(command, options.device);
  add_shader_options(command, options.shader);
  command.action([&options] {
    if (!options.shader.file) fail("give the shader to identify, with --shader FILE");
    return identify_shader(options);
  });
}

}  // namespace lux
