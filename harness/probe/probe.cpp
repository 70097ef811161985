#include "luxprobe/probe/probe.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include "luxprobe/frame/dump.h"
#include "luxprobe/frame/truth.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/support/error.h"

namespace lux {
namespace {

// Each comparison is false for a NaN.
bool holds(const CheckResult& check) {
  if (!std::isfinite(check.measured) || !std::isfinite(check.limit)) return false;
  if (check.relation == Relation::near) return std::abs(check.measured - check.expected) <= check.limit;
  return check.relation == Relation::above ? check.measured > check.limit : check.measured < check.limit;
}

}  // namespace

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
  probe_.record(std::move(check_), probe_.section_frames_);
}

void Probe::section(std::string_view name, const std::function<void()>& body) {
  const std::string outer =
      std::exchange(section_, section_.empty() ? std::string(name) : section_ + " " + std::string(name));
  const std::vector<const Frame*> outer_frames = section_frames_;
  try {
    body();
  } catch (const Unavailable& reason) {
    notebook_.findings.push_back({{.name = section_, .status = reason.status, .message = reason.what()}});
  }
  section_ = outer;
  section_frames_ = outer_frames;
}

const Frame& Probe::render(std::string_view name, const Scene& scene, Output output) {
  const std::string file_name = frame_name(name);
  return judge(frame_of(file_name, scene, source_.rasterise(file_name, scene), output));
}

const Frame& Probe::measure(std::string_view name, std::span<const Case> cases, Output output, int row_length) {
  return judge(frame_of(frame_name(name), cases, output, row_length));
}

Gpu& Probe::core(std::string_view feature) {
  if (Gpu* gpu = source_.core()) return *gpu;
  throw Unavailable(Status::skip, fmt::format("only the core is held to {}", feature));
}

const Frame& Probe::add(Frame frame) {
  frame.name = frame_name(frame.name);
  frame.exposure = exposure_for(frame.reference);
  frame.has_own_reference = true;
  return *section_frames_.emplace_back(&notebook_.frames.emplace_back(std::move(frame)));
}

const Frame& Probe::judge(Frame frame) {
  compute_reference(frame, settings_.full_reference ? 1 : affordable_stride(frame));
  frame.exposure = exposure_for(frame.reference);
  source_.shade(frame);
  return *section_frames_.emplace_back(&notebook_.frames.emplace_back(std::move(frame)));
}

Expectation Probe::expect(std::string_view name, double measured, std::string_view unit) {
  return {*this, {.name = full_name(name), .measured = measured, .unit = std::string(unit)}};
}

void Probe::expect_match(std::string_view name, const Frame& frame, const Tolerance& tolerance) {
  expect_error(name, frame, worst_error(frame), "worst relative error", tolerance);
}

void Probe::expect_summed_match(std::string_view name, const Frame& frame, const Tolerance& tolerance) {
  expect_error(name, frame, summed_error(frame), "summed relative error", tolerance);
}

void Probe::expect_error(std::string_view name, const Frame& frame, const FrameError& error, std::string_view unit,
                         const Tolerance& tolerance) {
  CheckResult check{.name = full_name(name),
                    .measured = error.value,
                    .limit = tolerance.relative,
                    .unit = std::string(unit),
                    .basis = std::string(tolerance.basis)};
  if (frame.size() > 0) note_worst_pixel(check, frame, error.pixel);
  record(std::move(check), {&frame});
}

void Probe::record(CheckResult check, std::vector<const Frame*> evidence) {
  // Budgets and JUnit know a check by its name.
  if (std::ranges::any_of(notebook_.findings, [&](const Finding& each) { return each.check.name == check.name; })) {
    fail("two checks are named '{}'; give each its own name", check.name);
  }
  check.status = holds(check) ? Status::pass : Status::fail;
  notebook_.findings.push_back({std::move(check), std::move(evidence)});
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
  plot.name = full_name(plot.name);
  notebook_.plots.push_back(std::move(plot));
}

std::string Probe::full_name(std::string_view name) const {
  return section_.empty() ? std::string(name) : fmt::format("{}: {}", section_, name);
}

std::string Probe::frame_name(std::string_view name) const {
  std::string words = section_.empty() ? std::string(name) : fmt::format("{} {}", section_, name);
  std::ranges::replace_if(words, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  if (std::ranges::find(notebook_.frames, words, &Frame::name) != notebook_.frames.end()) {
    fail("two frames are named '{}'; give each its own name", words);
  }
  return words;
}

}  // namespace lux
