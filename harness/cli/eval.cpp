// luxprobe eval: a light meter.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "line_reader.h"
#include "luxprobe/base/json_quoted.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/budget/declared.h"
#include "luxprobe/compiler/compile.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/light_json.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/scene/light_image_file.h"
#include "luxprobe/sources/gpu_source.h"
#include "subcommands.h"

namespace lux {
namespace {

constexpr std::size_t batch_cases = 16384;

struct EvalOptions {
  std::optional<Path> file;
  bool reference = false;
  bool compare = false;
  bool half_precision = false;
  std::string model = "physical";
  int samples = 64;
  DeviceOptions device;
  ShaderOptions shader;
  std::optional<Path> budgets;
};

struct Batch {
  std::span<const Line> lines;
  std::vector<std::string> ids;
  std::vector<Case> cases;
  std::string error;  // Of the first bad line. The cases before it are still answered.
};

Batch parse(const std::vector<Line>& lines, const std::string& origin, const LightDefaults& defaults) {
  Batch batch{lines, std::vector<std::string>(lines.size()), std::vector<Case>(lines.size())};
  std::vector<std::string> errors(lines.size());
  parallel_for(lines.size(), [&](std::size_t i) {
    try {
      NamedCase parsed = parse_case(lines[i].text, defaults);
      batch.ids[i] = std::move(parsed.id);
      batch.cases[i] = parsed.value;
    } catch (const std::invalid_argument& error) {
      errors[i] = fmt::format("{}, line {}: {}", origin, lines[i].number, error.what());
    }
  });
  const auto bad = std::ranges::find_if(errors, [](const std::string& error) { return !error.empty(); });
  if (bad != errors.end()) {
    batch.error = *bad;
    batch.cases.resize(static_cast<std::size_t>(bad - errors.begin()));
  }
  return batch;
}

// The shortest digits that read back as the same Number. JSON has only null for a NaN or an infinity.
template <typename Number>
std::string json_lighting(const Lighting& lighting) {
  const auto number = [](double value) {
    return std::isfinite(value) ? fmt::format("{}", static_cast<Number>(value)) : "null";
  };
  const auto rgb = [&](const Rgb& c) { return fmt::format("[{}, {}, {}]", number(c.r), number(c.g), number(c.b)); };
  return fmt::format(R"("diffuse": {}, "specular": {})", rgb(lighting.diffuse), rgb(lighting.specular));
}

// Both lobes' truth, as a probe would have it.
struct Truths {
  Truth diffuse;
  Truth specular;
};

Truths truths_of(Question question, std::span<const reference::Estimate> estimates, const Laws& laws) {
  question.output = Output::diffuse;
  Truth diffuse = truth_from(question, question.covered(), estimates, laws);
  question.output = Output::specular;
  return {std::move(diffuse), truth_from(question, question.covered(), estimates, laws)};
}

Rgb signed_share(const Rgb& measured, const Rgb& truth) {
  const auto share = [&](int i) { return measured[i] == truth[i] ? 0 : (measured[i] - truth[i]) / truth[i]; };
  return {share(0), share(1), share(2)};
}

std::string json_comparison(const Lighting& measured, const Truths& truths, std::size_t index) {
  const Lighting truth{truths.diffuse.value[index], truths.specular.value[index]};
  const Lighting error{signed_share(measured.diffuse, truth.diffuse), signed_share(measured.specular, truth.specular)};
  const Lighting judged{relative_error(truths.diffuse, index, measured.diffuse),
                        relative_error(truths.specular, index, measured.specular)};
  return fmt::format(R"({}, "reference": {{{}}}, "relative_error": {{{}}}, "judged_error": {{{}}})",
                     json_lighting<float>(measured), json_lighting<double>(truth), json_lighting<float>(error),
                     json_lighting<float>(judged));
}

bool is_finite(const Lighting& lighting) {
  return std::isfinite(glm::dot(lighting.diffuse + lighting.specular, Rgb(1)));
}

// The reference aims at a share of the highlight on water. A darker f0 may leave no highlight to hold that error to.
bool is_trustworthy(const reference::Estimate& truth, Case asked, const Laws& laws) {
  constexpr double water_f0 = 0.02;
  if (reference::is_settled(truth)) return true;
  asked.surface.f0 = max(asked.surface.f0, water_f0);
  return reference::is_settled(reference::evaluate(asked.light, asked.surface, {.laws = laws}));
}

// What is wrong with the answers so far.
struct Doubts {
  bool not_finite = false;
  std::optional<std::size_t> unsettled_line;  // The first.
};

void answer(const Batch& batch, GpuSource* gpu, const EvalOptions& options, const Conventions& conventions,
            Doubts& doubts) {
  const bool with_reference = options.reference || options.compare;
  const Precision precision = options.half_precision ? Precision::half : Precision::full;
  const Laws& laws = conventions.laws;
  const auto count = static_cast<int>(batch.cases.size());
  const Question question = with_declared_lights(question_of("eval", batch.cases, Output::diffuse, count), conventions);
  const std::vector<Lighting> measured = gpu != nullptr ? gpu->shade(question, precision) : std::vector<Lighting>();
  const auto truth = with_reference ? estimates_for(question, question.lights, question.covered(), {.laws = laws})
                                    : std::vector<reference::Estimate>();
  const Truths truths = gpu != nullptr && with_reference ? truths_of(question, truth, laws) : Truths();
  std::vector<std::string> lines(batch.cases.size());
  parallel_for(lines.size(), [&](std::size_t i) {
    const std::string values = gpu == nullptr   ? json_lighting<double>(truth[i].value)
                               : with_reference ? json_comparison(measured[i], truths, i)
                                                : json_lighting<float>(measured[i]);
    lines[i] = fmt::format("{{\"id\": {}, {}}}\n", json_quoted(batch.ids[i]), values);
  });
  for (const std::string& line : lines) fmt::print("{}", line);
  std::fflush(stdout);

  doubts.not_finite |= !std::ranges::all_of(measured, is_finite);
  for (std::size_t i = 0; i < truth.size() && !doubts.unsettled_line; ++i) {
    if (!is_trustworthy(truth[i], batch.cases[i], laws)) doubts.unsettled_line = batch.lines[i].number;
  }
}

int eval(const EvalOptions& options) {
  if (options.reference && options.shader.file) fail("--reference runs no shader; use --compare to see both");
  LineReader reader(options.file);
  LightFiles files(options.file.value_or("").parent_path(), read_light_image);
  const LightDefaults defaults{from_name<Model>(options.model, "--model"), options.samples, &files};
  const Conventions conventions = options.budgets ? read_budgets(*options.budgets).conventions : Conventions();
  std::optional<GpuSource> gpu;
  if (!options.reference) gpu.emplace(options.device, load_shader(options.shader), conventions.scale);

  bool any = false;
  Doubts doubts;
  for (auto lines = reader.next_batch(batch_cases); !lines.empty(); lines = reader.next_batch(batch_cases)) {
    const Batch batch = parse(lines, reader.origin(), defaults);
    answer(batch, gpu ? &*gpu : nullptr, options, conventions, doubts);
    if (!batch.error.empty()) fail("{}", batch.error);
    any = true;
  }
  if (!any) fail("{} holds no case; see 'luxprobe eval --help' for one", reader.origin());

  if (doubts.unsettled_line) {
    fail("{}, line {}: the reference is not sure of this case to 0.1%, so do not rely on its answer", reader.origin(),
         *doubts.unsettled_line);
  }

  gpu.reset();
  std::vector<std::string> faults = validation_messages();
  if (doubts.not_finite) faults.emplace_back("the shader gave a NaN or an infinity, which is printed as null");
  for (const std::string& fault : faults) fmt::print(stderr, "luxprobe: {}\n", fault);
  return faults.empty() ? exit_holds : exit_does_not_hold;
}

}  // namespace

void declare_eval(Command parent) {
  const Command command = parent.subcommand(
      "eval", "A light meter: one JSON case a line in, one result a line out",
      "luxprobe eval cases.jsonl --compare\n"
      R"(echo '{"light": {"type": "disk", "position": [0, 0, 1], "radius": 0.5, "intensity": 1000}, )"
      R"("surface": {"position": [0, 0, 0], "normal": [0, 0, 1], "view": [0.6, 0, 0.8]}}' | luxprobe eval)");
  auto& options = command.options<EvalOptions>();
  command.add("FILE", options.file, "The cases; standard input if there is none, or if it is -");
  const Argument reference = command.flag("--reference", options.reference, "Integrate on the CPU, with no device");
  command.flag("--compare", options.compare, "Print the device's result, the reference and the error")
      .excludes(reference);
  command.flag("--half-precision", options.half_precision, "Round what the shader declares mediump to 16 bits")
      .excludes(reference);
  command.add("--model MODEL", options.model, "For lights that name none; physical by default")
      .one_of({"physical", "sampled", "wrap"});
  command.add("--samples N", options.samples, "For the sampled model; 64 by default").one_of({"16", "64", "256"});
  add_device_options(command, options.device);
  add_shader_options(command, options.shader);
  command.add("--budgets FILE", options.budgets, "Follow the conventions that these declare");
  command.action([&options] {
    if (options.file == "-") options.file.reset();
    return eval(options);
  });
}

}  // namespace lux
