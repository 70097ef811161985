#include "luxprobe/probe/probe.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/budget/conventions.h"
#include "luxprobe/judge/dump.h"
#include "luxprobe/judge/truth.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/probe/matches.h"
#include "luxprobe/vulkan/gpu.h"

namespace lux {

Expectation Expectation::under_any_conventions() && {
  conventions_void_it_ = false;
  return std::move(*this);
}

Expectation Expectation::if_black(double measured) && {
  check_.if_black = measured;
  return std::move(*this);
}

void Expectation::near(double expected, const Tolerance& tolerance) && {
  hold_to(Relation::near, expected, tolerance.absolute + tolerance.relative * std::abs(expected), tolerance.basis);
}

void Expectation::above(double limit, std::string_view basis) && { hold_to(Relation::above, limit, limit, basis); }

void Expectation::below(double limit, std::string_view basis) && { hold_to(Relation::below, limit, limit, basis); }

void Expectation::hold_to(Relation relation, double expected, double limit, std::string_view basis) {
  check_.relation = relation;
  check_.expected = expected;
  check_.limit = limit;
  check_.basis = basis;
  probe_.record_measurement(std::move(check_), conventions_void_it_);
}

void Probe::section(std::string_view name, const std::function<void()>& body) {
  const std::string& outer = sections_.back().name;
  sections_.push_back({outer.empty() ? std::string(name) : fmt::format("{} {}", outer, name)});
  try {
    body();
  } catch (const Unavailable& reason) {
    notebook_.record_unavailable(sections_.back().name, reason);
  }
  const Section ended = std::move(sections_.back());
  sections_.pop_back();
  std::ranges::copy(ended.frames, std::back_inserter(sections_.back().nested_frames));
  std::ranges::copy(ended.nested_frames, std::back_inserter(sections_.back().nested_frames));
}

void Probe::compile_ahead(std::initializer_list<LightType> types, std::initializer_list<Model> models) {
  if (Gpu* gpu = source_.core()) gpu->compile_ahead(types, models);
}

const Frame& Probe::render(std::string_view name, const Scene& scene, Output output) {
  require_supported({.output = output, .scene = scene, .lights = scene.lights});
  const std::string file_name = frame_name(name);
  return judge(frame_of(file_name, scene, source_.rasterise(file_name, scene), output));
}

const Frame& Probe::measure(std::string_view name, std::span<const Case> cases, Output output, int row_length) {
  Frame frame = frame_of(frame_name(name), cases, output, row_length);
  require_supported(frame);
  return judge(std::move(frame));
}

Gpu& Probe::core(std::string_view feature) {
  if (Gpu* gpu = source_.core()) return *gpu;
  throw Unavailable(Status::skip, fmt::format("only the core is held to {}", feature));
}

const Frame& Probe::add(Frame frame) {
  frame.name = frame_name(frame.name);
  if (frame.fill_reference) {
    if (settings_.full_reference) frame.reference_stride = 1;
    frame.fill_reference(frame);
  }
  frame.exposure = exposure_for(frame.reference);
  frame.has_own_reference = true;
  return keep(std::move(frame));
}

void Probe::require_supported(const Frame& frame) {
  auto reason = source_.core() == nullptr ? why_core_only(frame) : std::nullopt;
  if (!reason) reason = why_unsupported(frame, settings_.budgets.support);
  if (reason) throw Unavailable(Status::skip, *reason);
}

const Frame& Probe::judge(Frame frame) {
  const Budgets& budgets = settings_.budgets;
  compute_reference(frame, settings_.full_reference ? 1 : affordable_stride(frame));
  adopt_laws(frame, budgets.conventions);
  frame.exposure = exposure_for(frame.reference);
  if (budgets.conventions.self_consistent) adopt_own_brdf(frame, source_);
  source_.shade(frame);
  // The probe goes on with the truth in its place, so that it comes to the frames that are there.
  if (frame.absence) frame.rendered = frame.reference;
  return keep(std::move(frame));
}

const Frame& Probe::keep(Frame frame) {
  const Frame& kept = notebook_.frames.emplace_back(std::move(frame));
  sections_.back().frames.push_back(&kept);
  if (notebook_.on_frame && !kept.absence) notebook_.on_frame(kept);
  return kept;
}

Expectation Probe::expect(std::string_view name, double measured, std::string_view unit) {
  return {*this, {.name = full_name(name), .measured = measured, .unit = std::string(unit)}};
}

Expectation Probe::expect_peak(std::string_view name, const Frame& frame, const Values& values, std::string_view unit) {
  CheckResult check{.name = full_name(name), .measured = peak(values), .unit = std::string(unit)};
  const auto worst = std::ranges::find_if(values, [&](const Rgb& value) {
    return std::isnan(check.measured) ? std::isnan(peak({value})) : peak({value}) == check.measured;
  });
  if (worst != values.end()) note_worst_pixel(check, frame, static_cast<std::size_t>(worst - values.begin()));
  return {*this, std::move(check)};
}

void Probe::expect_match(std::string_view name, const Frame& frame, const Tolerance& tolerance) {
  notebook_.record(worst_match(full_name(name), frame, tolerance), {&frame});
}

void Probe::expect_summed_match(std::string_view name, const Frame& frame, const Tolerance& tolerance) {
  notebook_.record(summed_match(full_name(name), frame, tolerance), {&frame});
}

std::vector<const Frame*> Probe::frames_in_reach() const {
  std::vector<const Frame*> frames = sections_.back().nested_frames;
  for (const Section& section : sections_) std::ranges::copy(section.frames, std::back_inserter(frames));
  return frames;
}

void Probe::record_measurement(CheckResult check, bool conventions_void_it) {
  const std::vector<const Frame*> frames = frames_in_reach();
  if (frames.empty() && source_.core() == nullptr) {
    notebook_.record_unavailable(check.name, {Status::skip, "it judges luxprobe's own host library"});
  } else if (std::ranges::none_of(frames, allows_only_matches)) {
    notebook_.record(std::move(check), frames);
  } else {
    const std::optional<CheckResult> match = stand_in(check.name, frames, notebook_.on_knife_edges);
    if (match) notebook_.record(*match, frames);
    if (!conventions_void_it) {
      notebook_.record(std::move(check), frames);
    } else if (!match) {
      notebook_.record_unavailable(check.name, {Status::skip, "it has no closed form under your conventions"});
    }
  }
}

void Probe::plot(std::string_view name, const Frame& frame, std::span<const std::size_t> pixels,
                 std::string_view x_label, const std::function<double(std::size_t)>& x) {
  Plot profile{.name = std::string(name), .x_label = std::string(x_label), .y_label = "nits"};
  for (const std::size_t pixel : pixels) {
    profile.x.push_back(x(pixel));
    profile.measured.push_back(luminance(frame.rendered[pixel]));
    profile.expected.push_back(luminance(frame.reference[pixel]));
  }
  plot(std::move(profile));
}

void Probe::plot(Plot plot) {
  const auto has_gaps = [](const Frame* frame) { return frame->absence || frame->chosen; };
  if (std::ranges::any_of(sections_.back().frames, has_gaps)) return;
  plot.name = full_name(plot.name);
  notebook_.plots.push_back(std::move(plot));
}

std::string Probe::full_name(std::string_view name) const {
  const std::string& section = sections_.back().name;
  return section.empty() ? std::string(name) : fmt::format("{}: {}", section, name);
}

std::string Probe::frame_name(std::string_view name) const {
  const std::string& section = sections_.back().name;
  std::string words = section.empty() ? std::string(name) : fmt::format("{} {}", section, name);
  std::ranges::replace_if(words, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  if (std::ranges::find(notebook_.frames, words, &Frame::name) != notebook_.frames.end()) {
    fail("two frames are named '{}'; give each its own name", words);
  }
  return words;
}

}  // namespace lux
