// luxprobe identify: says which conventions a shader or an engine follows, and declares them.
#include "luxprobe/identify/identify.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "luxprobe/base/terminal.h"
#include "luxprobe/budget/declared.h"
#include "luxprobe/compiler/compile.h"
#include "luxprobe/identify/frames.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/sources/scene_files.h"
#include "luxprobe/vulkan/gpu.h"
#include "subcommands.h"

namespace lux {
namespace {

struct IdentifyOptions {
  Path file;
  DeviceOptions device;
  ShaderOptions shader;
  std::optional<Path> scenes;
};

void print_row(std::string_view label, Color color, std::string_view text) {
  fmt::print("{} {}\n", colored(fmt::format("{:<9}", label), color), text);
}

void print_identification(const Identification& result) {
  for (const PartFinding& part : result.parts) {
    if (part.found) {
      print_row("found", Color::green, part.words);
    } else if (!part.rival.empty()) {
      print_row("too noisy", Color::yellow,
                fmt::format("{}: cannot tell {} from {}, so neither is declared; render with more samples",
                            key_of(part.part), part.words, part.rival));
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

Identification identify_shader(const IdentifyOptions& options, const Budgets& budgets, bool has_support) {
  const std::optional<UserShader> shader = load_shader(options.shader);
  const bool shades_environments = !shader || std::ranges::count(shader->extensions, Extension::environment) > 0;
  const Support support = shades_environments ? with_environments(budgets.support) : budgets.support;
  std::optional<Gpu> gpu(std::in_place, options.device, shader);
  Identification result =
      identify([&](std::span<const Case> cases) { return gpu->shade(cases); },
               has_support ? std::optional(support) : std::nullopt, budgets.conventions, shades_environments);
  gpu.reset();
  for (const std::string& message : validation_messages()) result.faults.push_back({message});
  return result;
}

Identification identify_engine(const IdentifyOptions& options, const Budgets& budgets) {
  if (!identifies_by_frames(budgets.support)) {
    fail(R"({} must declare inputs = ["frames"] under [supports]; then export with it, and render the scenes)",
         options.file.string());
  }
  exchange::read_exported_probes(*options.scenes);  // Refuses what is no export of this release.
  return identify_frames(*options.scenes, budgets);
}

int identify_and_declare(const IdentifyOptions& options) {
  const std::string before = read_budgets_text_if_any(options.file);
  const Budgets budgets = parse_budgets(before, options.file);
  const bool has_support = declares_support(before);

  const Identification result =
      options.scenes ? identify_engine(options, budgets) : identify_shader(options, budgets, has_support);
  print_identification(result);

  std::string text = before;
  if (!has_support && result.support.lights) {
    text = with_support(text, result.support);
    print_row("supports", Color::yellow,
              fmt::format("{} lights, going by its answers; no others will be judged. Remove any that your engine is "
                          "not meant to have",
                          fmt::join(*result.support.lights, ", ")));
  }
  text = with_conventions(text, result.laws, result.scale);
  if (text != before) write_budgets_text(options.file, text);
  fmt::print("{} {} declares {}\n", printable(options.file.string()), text == before ? "already" : "now",
             describe(result.laws));

  if (options.scenes && result.laws.falloff != budgets.conventions.laws.falloff) {
    fmt::print(
        "The falloff decides the range of a light that is given none, so export and render again before you judge\n");
  }
  if (!result.is_whole()) {
    fmt::print("'luxprobe {}' says more of the rest, and 'luxprobe approve --accept-failures' can hold it as it is\n",
               options.scenes ? "judge" : "run");
  } else if (budgets.conventions.self_consistent) {
    fmt::print("Remove self_consistent, and the BRDF is judged too\n");
  }
  return result.is_whole() ? exit_holds : exit_does_not_hold;
}

}  // namespace

void declare_identify(Command parent) {
  const Command command =
      parent.subcommand("identify", "Find the falloff, cone and BRDF of a shader or an engine, and declare them",
                        "luxprobe identify mine.toml --shader mine.glsl\n"
                        "luxprobe identify engine.toml --scenes scenes");
  auto& options = command.options<IdentifyOptions>();
  command.add("BUDGETS", options.file, "The budgets to write, or whose conventions to update").required();
  add_device_options(command, options.device);
  add_shader_options(command, options.shader);
  command.add("--scenes DIR", options.scenes, "In place of a shader: an export, with the engine's frames in it");
  command.action([&options] {
    if (options.shader.file.has_value() == options.scenes.has_value()) {
      fail("give the shader to identify, with --shader FILE, or else an engine's frames, with --scenes DIR");
    }
    return identify_and_declare(options);
  });
}

}  // namespace lux
