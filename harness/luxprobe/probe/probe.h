// What a probe is written with. It asks for frames, measures them, and says what it expects of the numbers.
#pragma once

#include <functional>
#include <string>

#include "luxprobe/judge/check.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/lights/shapes.h"
#include "luxprobe/probe/notebook.h"
#include "luxprobe/probe/props.h"
#include "luxprobe/probe/stages.h"

namespace lux {

class Probe;

// A measurement that waits to be told what is expected of it. By default that is a closed form, which holds only under
// the core's conventions and with all its cases. Where it is void, its frames are matched with their truth instead.
class [[nodiscard]] Expectation {
 public:
  Expectation(Probe& probe, CheckResult check, Evidence evidence)
      : probe_(probe), check_(std::move(check)), evidence_(std::move(evidence)) {}

  // It compares values with the reference, which follows whatever a user declares from the catalogue.
  Expectation under_declared_conventions() &&;

  // It holds under self-consistency too: it needs no reference, or reads it only at judged pixels.
  Expectation under_any_conventions() &&;

  // It holds of any part of the cases, when the others are black and not covered.
  Expectation on_any_cases() &&;

  // It was taken from these frames, and not from all that are in its section and in those around it.
  Expectation resting_on(Evidence frames) &&;

  // It judges luxprobe's host library, so it is no pass for a user's shader or engine.
  Expectation of_the_host() && { return std::move(*this).resting_on({}); }

  // What a black frame would measure; 1 for a share of the light. `luxprobe budget` needs it to tell how loose a limit
  // is.
  Expectation if_black(double measured) &&;

  // What a perfect result measures, where that is not 0: 1 for an albedo that must stay below 1.01. Reports give the
  // share of a one-sided limit that was used from there.
  Expectation ideally(double measured) &&;

  // What a failure means, where the measurement itself shows that. It stands in for a diagnosis from the pixels.
  Expectation failing_by(std::string subject, std::string cause) &&;

  void near(double expected, const Tolerance& tolerance) &&;
  void above(double limit, std::string_view basis) &&;
  void below(double limit, std::string_view basis) &&;

 private:
  void hold_to(Relation relation, double expected, double limit, std::string_view basis);
  bool is_void_on(const Frame& frame) const;

  Probe& probe_;
  CheckResult check_;
  Evidence evidence_;
  bool needs_core_laws_ = true;
  bool needs_the_reference_ = true;
  bool needs_every_case_ = true;
};

class Probe {
 public:
  // With `first_reading`, no frame is asked for again: each is that notebook's, at the best values that it allows.
  Probe(Source& source, const ProbeSettings& settings, Notebook& notebook, const Notebook* first_reading = nullptr)
      : source_(source), settings_(settings), notebook_(notebook), first_reading_(first_reading) {}

  // Runs `body`, with `name` before the names of its frames and checks. If the source cannot give one of its frames,
  // such as a `wrap` light from a user's shader, the section ends there as a Skip and the probe goes on. Sections nest.
  void section(std::string_view name, const std::function<void()>& body);

  // Only for speed: has the core compile its pipelines for these lights on every core, and not one by one as they come.
  void compile_ahead(std::initializer_list<LightType> types, std::initializer_list<Model> models = {Model::physical});

  // A view of a scene. The frame lives as long as the probe.
  const Frame& render(std::string_view name, const Scene& scene, Output output = Output::diffuse,
                      Route route = Route::direct);

  // Point cases, as a frame in which pixel i is case i.
  const Frame& measure(std::string_view name, std::span<const Case> cases, Output output = Output::diffuse,
                       int row_length = 32);

  // An engine that only draws gets each of a few point cases as a picture of its own, and skips a larger set. After
  // this call, and to the end of the section, it gets such a set in at most so many pictures. Each shows one case as it
  // is, and others moved to where they can share its light and camera. So checks must read their cases from the frame,
  // and those that need every case are void.
  void allow_restaging(int most_pictures) { sections_.back().most_pictures = most_pictures; }

  // Any other question; see core_frames.h.
  const Frame& ask(Question question);

  // Ends the section as a Skip unless the source is held to this.
  void require(Ability ability) const { require_ability(source_, ability); }

  // What the user's budgets declare, for a probe that fits its scenes to that.
  const Support& support() const { return settings_.budgets.support; }

  // A measurement is taken to rest on every frame of its section and of those around it. One that has no frame is
  // about the host library.
  Expectation expect(std::string_view name, double measured, std::string_view unit = "");

  // The same, of an error that is a share of the light.
  Expectation expect_share(std::string_view name, double share, std::string_view unit = "of the peak");

  // The largest of `values`, which has one for each of the frame's first pixels. The check names that pixel.
  Expectation expect_peak(std::string_view name, const Frame& frame, const Values& values, std::string_view unit);

  // Every judged pixel is near the reference.
  void expect_match(std::string_view name, const Frame& frame, const Tolerance& tolerance);

  // The judged pixels are near the reference in sum, which is what a fitted or sampled result can promise.
  void expect_summed_match(std::string_view name, const Frame& frame, const Tolerance& tolerance);

  // For cases that sit on discontinuities on purpose, where rounding picks the side. Goldens hold no value of such
  // point cases. Of a scene they hold all but the pixels on its edges; see judge/outlines.h.
  void mark_on_knife_edges(const Frame& frame) { notebook_.on_knife_edges.insert(&frame); }

  // Plots the luminance of some judged pixels against `x`, beside the reference's.
  void plot(std::string_view name, const Frame& frame, std::span<const std::size_t> pixels, std::string_view x_label,
            const std::function<double(std::size_t pixel)>& x);
  void plot(Plot plot);

 private:
  friend class Expectation;

  struct Section {
    std::string name;
    Evidence frames;
    Evidence nested_frames;  // Of the sections within it that have ended.
    int most_pictures = 0;
  };

  std::string full_name(std::string_view name) const;
  std::string frame_name(std::string_view name) const;
  Frame at_its_best(const Question& question) const;
  Evidence frames_in_reach() const;
  void record_match(std::string_view name, const Frame& frame, const Metric& metric, const Tolerance& tolerance);

  Source& source_;
  const ProbeSettings& settings_;
  Notebook& notebook_;
  const Notebook* first_reading_;
  std::vector<Section> sections_{1};  // The open ones, from the outermost.
};

struct ProbeInfo {
  std::string name;    // The executable is probe_NAME.
  std::string claim;   // What a pass means, in one sentence.
  std::string oracle;  // Where the expected values come from.
};

using ProbeBody = std::function<void(Probe&)>;

// Runs the body into the notebook. If a frame comes with an allowance, it then runs once more on the best values that
// are allowed, since only the probe knows how its numbers follow from the pixels.
void run_body(const ProbeInfo& info, const ProbeBody& body, Source& source, const ProbeSettings& settings,
              Notebook& notebook);

// The whole of a probe's `main`.
int probe_main(int argc, char** argv, const ProbeInfo& info, const ProbeBody& body);

}  // namespace lux
