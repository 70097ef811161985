#include "luxprobe/probe/probe.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/lights/units.h"

namespace lux {

Expectation Expectation::under_declared_conventions() && {
  needs_core_laws_ = false;
  return std::move(*this);
}

Expectation Expectation::under_any_conventions() && {
  needs_core_laws_ = needs_the_reference_ = false;
  return std::move(*this);
}

Expectation Expectation::on_any_cases() && {
  needs_every_case_ = false;
  return std::move(*this);
}

Expectation Expectation::resting_on(Evidence frames) && {
  evidence_ = std::move(frames);
  return std::move(*this);
}

Expectation Expectation::if_black(double measured) && {
  check_.if_black = measured;
  return std::move(*this);
}

Expectation Expectation::ideally(double measured) && {
  check_.ideal = measured;
  return std::move(*this);
}

Expectation Expectation::failing_by(std::string subject, std::string cause) && {
  check_.subject = std::move(subject);
  check_.cause = std::move(cause);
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

  Notebook& notebook = probe_.notebook_;
  const auto is_absent = [](const Frame* frame) { return frame->observation.absence.has_value(); };
  if (evidence_.empty() && !probe_.source_.can(Ability::host_library)) {
    notebook.record_absence(check_.name, {Status::skip, "it judges luxprobe's own host library", false},
                            Finding::Kind::host);
  } else if (std::ranges::none_of(evidence_, is_absent) &&
             std::ranges::any_of(evidence_, [&](const Frame* frame) { return is_void_on(*frame); })) {
    notebook.record_absence(check_.name, {Status::skip, "it has no closed form under your budgets", false},
                            Finding::Kind::void_here, std::move(evidence_));
  } else {
    notebook.record({Finding::Kind::measurement, std::move(check_), std::move(evidence_)});
  }
}

bool Expectation::is_void_on(const Frame& frame) const {
  // Noise has no bound at any one pixel, so only a frame's bias can be judged.
  return frame.observation.noise || (needs_core_laws_ && frame.truth.follows_conventions) ||
         (needs_the_reference_ && frame.truth.origin == Truth::Origin::own_brdf) ||
         (needs_every_case_ && (frame.lacks_cases || frame.observation.sample));
}

void Probe::section(std::string_view name, const std::function<void()>& body) {
  const std::string& outer = sections_.back().name;
  sections_.push_back({outer.empty() ? std::string(name) : fmt::format("{} {}", outer, name)});
  sections_.back().most_pictures = sections_.end()[-2].most_pictures;
  try {
    body();
  } catch (const Unavailable& reason) {
    notebook_.record_absence(sections_.back().name, reason.absence);
  }
  const Section ended = std::move(sections_.back());
  sections_.pop_back();
  std::ranges::copy(ended.frames, std::back_inserter(sections_.back().nested_frames));
  std::ranges::copy(ended.nested_frames, std::back_inserter(sections_.back().nested_frames));
}

void Probe::compile_ahead(std::initializer_list<LightType> types, std::initializer_list<Model> models) {
  source_.expect_lights(types, models);
}

const Frame& Probe::render(std::string_view name, const Scene& scene, Output output, Route route) {
  require_answerable({.output = output, .scene = scene, .lights = scene.lights, .route = route}, source_, support());
  const Scene drawn = source_.drawable_scene(scene, output, route);
  Question question = question_of(std::string(name), drawn, source_.rasterise(frame_name(name), drawn), output);
  question.route = route;
  return ask(std::move(question));
}

const Frame& Probe::measure(std::string_view name, std::span<const Case> cases, Output output, int row_length) {
  return ask(question_of(std::string(name), cases, output, row_length));
}

const Frame& Probe::ask(Question question) {
  std::string title = full_name(fmt::format("the frame '{}'", question.name));
  question.name = frame_name(question.name);
  question.most_pictures = sections_.back().most_pictures;
  const bool seen = first_reading_ != nullptr && first_reading_->frame_named(question.name) != nullptr;
  const Frame& frame = notebook_.keep(seen ? at_its_best(question) : frame_for(std::move(question), source_, settings_),
                                      std::move(title));
  sections_.back().frames.push_back(&frame);
  return frame;
}

Frame Probe::at_its_best(const Question& question) const {
  const Frame& given = *first_reading_->frame_named(question.name);
  if (given.observation.noise) return given;  // Its checks make their own allowance.
  return {given,
          given.truth,
          {.value = best_allowed(given, given.truth, given.observation),
           .sample = given.observation.sample,
           .absence = given.observation.absence,
           .noise = given.observation.noise}};
}

Expectation Probe::expect(std::string_view name, double measured, std::string_view unit) {
  return {*this, {.name = full_name(name), .measured = measured, .unit = std::string(unit)}, frames_in_reach()};
}

Expectation Probe::expect_share(std::string_view name, double share, std::string_view unit) {
  return expect(name, share, unit).if_black(1);
}

Expectation Probe::expect_peak(std::string_view name, const Frame& frame, const Values& values, std::string_view unit) {
  CheckResult check{.name = full_name(name), .measured = peak(values), .unit = std::string(unit)};
  const auto worst = std::ranges::find_if(values, [&](const Rgb& value) {
    return std::isnan(check.measured) ? std::isnan(largest_channel(value)) : largest_channel(value) == check.measured;
  });
  if (worst != values.end()) note_worst_pixel(check, frame, static_cast<std::size_t>(worst - values.begin()));
  return {*this, std::move(check), frames_in_reach()};
}

void Probe::expect_match(std::string_view name, const Frame& frame, const Tolerance& tolerance) {
  record_match(name, frame, metric::worst, tolerance);
}

void Probe::expect_summed_match(std::string_view name, const Frame& frame, const Tolerance& tolerance) {
  record_match(name, frame, metric::summed, tolerance);
}

void Probe::record_match(std::string_view name, const Frame& frame, const Metric& metric, const Tolerance& tolerance) {
  if (frame.judged().empty() && !frame.observation.absence && !frame.covered().empty()) {
    notebook_.record_absence(full_name(name), {Status::skip, "none of its pixels counts for this source", false});
  } else {
    notebook_.record({Finding::Kind::match, check_match(full_name(name), frame, metric, tolerance), {&frame}});
  }
}

Evidence Probe::frames_in_reach() const {
  Evidence frames = sections_.back().nested_frames;
  for (const Section& section : sections_) std::ranges::copy(section.frames, std::back_inserter(frames));
  return frames;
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
  const auto has_gaps = [](const Frame* frame) {
    return frame->observation.absence || frame->observation.sample || frame->lacks_cases ||
           frame->truth.origin == Truth::Origin::own_brdf;
  };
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
  if (notebook_.frame_named(words) != nullptr) {
    fail("two frames are named '{}'; give each its own name", words);
  }
  return words;
}

void run_body(const ProbeInfo& info, const ProbeBody& body, Source& source, const ProbeSettings& settings,
              Notebook& notebook) {
  const auto run = [&](Notebook& into, const Notebook* first_reading) {
    Probe probe(source, settings, into, first_reading);
    try {
      body(probe);
    } catch (const Unavailable& reason) {
      into.record_absence(info.name, reason.absence);
    }
  };
  run(notebook, nullptr);
  if (std::ranges::none_of(notebook.frames, [](const Frame& each) { return each.observation.allowance.has_value(); })) {
    return;
  }

  Notebook at_best;
  run(at_best, &notebook);
  for (Finding& finding : notebook.findings) {
    const Finding* again = at_best.finding_named(finding.check.name);
    if (finding.kind != Finding::Kind::measurement || again == nullptr || again->kind != finding.kind) continue;
    // No allowance makes light of a frame that has none.
    const auto is_wrongly_black = [](const Frame* frame) {
      return peak(frame->rendered) == 0 && peak(frame->reference) > 0;
    };
    if (std::ranges::any_of(finding.evidence, is_wrongly_black)) continue;
    // The values as given are among those allowed, and for a difference of two frames they may be the better ones.
    CheckResult& check = finding.check;
    const auto shortfall = [&](double value) {
      const double excess = value - check.expected;
      return check.relation == Relation::near ? std::abs(excess) : check.relation == Relation::below ? excess : -excess;
    };
    if (std::isfinite(again->check.measured) && !(shortfall(check.measured) <= shortfall(again->check.measured))) {
      check.after_allowance = again->check.measured;
    }
  }
}

}  // namespace lux
