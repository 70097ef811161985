#include "luxdiff/tree_report.h"

#include <algorithm>
#include <iterator>

#include "luxdiff/pair_frames.h"
#include "luxprobe/base/error.h"
#include "luxprobe/base/process.h"
#include "luxprobe/report/reports.h"

namespace lux {
namespace {

std::string command_with(std::vector<std::string> words, const std::vector<ToleranceSetting>& settings) {
  for (const auto& [key, value] : settings) {
    if (!std::ranges::find(tolerance_options(), key, &ToleranceOption::key)->value_name.empty()) {
      words.insert(words.end(), {"--" + key, value});
    } else if (value == "true") {
      words.push_back("--" + key);
    }
  }
  return shell_line(words);
}

// A pattern that matches only this name, and cannot be taken for an option.
std::string literal_pattern(std::string_view name) {
  std::string pattern = name.starts_with('-') ? "\\" : "";
  for (const char character : name) {
    if (std::string_view("*?[\\").find(character) != std::string_view::npos) pattern += '\\';
    pattern += character;
  }
  return pattern;
}

// None if `luxdiff approve` would refuse the image, and with it all the others in the command.
std::vector<std::string> approving_words(const ImageTrees& trees, const PairResult& result, const PairFrames& pair) {
  const std::string name = shell_line({literal_pattern(result.name)});
  if (result.outcome == PairOutcome::missing) return {"--prune", name};
  const ImageTolerances tolerances = trees.rules.tolerances_for(result.name);
  const auto shows_test = [](const FrameResult& frame) { return !frame.rendered.values.empty(); };
  if (tolerances.alters_test_image() || std::ranges::none_of(pair.frames, shows_test)) return {};
  return {name};
}

CheckResult check_of(const ImageGate& gate) {
  return {.name = gate.name,
          .status = gate.holds() ? Status::pass : Status::fail,
          .measured = gate.measured,
          .limit = gate.limit,
          .relation = gate.is_floor ? Relation::above : Relation::near,
          .basis = "luxdiff.toml and the command line; without either, any change is a difference"};
}

}  // namespace

std::unique_ptr<OutputFolder> take_report_folder(const Path& folder, const std::vector<Path>& inputs) {
  for (const Path& input : inputs) {
    if (lies_within(folder, input) || lies_within(input, folder / report_images_folder)) {
      fail("the reports in {} would mix with the images in {}; choose a folder outside it", folder.string(),
           input.string());
    }
  }
  auto out = std::make_unique<OutputFolder>(folder);
  make_way_for_reports(folder);
  remove_ours({folder / report_images_folder});
  return out;
}

ProbeResult report_pair(const Path& folder, const ImageTrees& trees, const PairResult& result) {
  const bool same = result.outcome == PairOutcome::same;
  ProbeResult probe{.name = result.name,
                    .claim = "The image must agree with its reference.",
                    .status = same                                     ? Status::pass
                              : result.outcome == PairOutcome::missing ? Status::missing
                                                                       : Status::fail,
                    .seconds = result.seconds,
                    .message = same ? "" : fmt::format("{}: {}", outcome_name(result.outcome), result.message),
                    .command = command_with(
                        {"luxdiff", trees.reference_file(result.name).string(), trees.test_file(result.name).string()},
                        trees.rules.settings_for(result.name))};
  if (result.comparison) std::ranges::transform(result.comparison->gates, std::back_inserter(probe.checks), check_of);
  if (same) return probe;
  if (result.comparison) {
    for (const std::string& line : explain(*result.comparison)) add_message(probe, line);
  }

  const PairFrames pair = write_pair_frames(folder, Path(report_images_folder) / result.name, trees, result);
  probe.frames = pair.frames;
  const auto blamed = std::ranges::max_element(probe.checks, {}, share_of_limit);
  if (blamed != probe.checks.end()) blamed->worst_pixel = pair.worst_pixel;
  probe.approve_words = approving_words(trees, result, pair);
  if (!probe.approve_words.empty()) {
    probe.approve_command =
        command_with({"luxdiff", "approve", trees.reference.string(), trees.test.string()}, trees.rules.overrides());
    if (trees.words)
      probe.approve_command += " " + shell_line({"--pair", trees.words->reference + "," + trees.words->test});
  }
  return probe;
}

}  // namespace lux
