// What a probe is written with. It asks for frames, measures them, and says what it expects of the numbers.
#pragma once

#include <functional>
#include <string>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/judge/frame.h"
#include "luxprobe/judge/measures.h"
#include "luxprobe/judge/source.h"
#include "luxprobe/judge/tolerance.h"
#include "luxprobe/lights/names.h"
#include "luxprobe/lights/shapes.h"
#include "luxprobe/probe/notebook.h"
#include "luxprobe/probe/props.h"
#include "luxprobe/results/results.h"

namespace lux {

class Probe;

// A measurement that waits to be told what is expected of it.
class [[nodiscard]] Expectation {
 public:
  Expectation(Probe& probe, CheckResult check) : probe_(probe), check_(std::move(check)) {}

  // For a measurement that holds only judged pixels to their own reference. Any other gives way to a match where a
  // user's conventions have changed that reference, or only a sample of the pixels is known.
  Expectation under_any_conventions() &&;

  // What a black frame would measure, so that `luxprobe budget` accepts nothing that bad.
  Expectation if_black(double measured) &&;

  void near(double expected, const Tolerance& tolerance) &&;
  void above(double limit, std::string_view basis) &&;
  void below(double limit, std::string_view basis) &&;

 private:
  void hold_to(Relation relation, double expected, double limit, std::string_view basis);

  Probe& probe_;
  CheckResult check_;
  bool conventions_void_it_ = true;
};

struct ProbeSettings {
  bool full_reference = false;  // Integrate at every pixel, however long that takes.
  Budgets budgets;
};

class Probe {
 public:
  Probe(Source& source, const ProbeSettings& settings, Notebook& notebook)
      : source_(source), settings_(settings), notebook_(notebook) {}

  // Runs `body`, with `name` before the names of its frames and checks. If the source cannot give one of its frames,
  // such as a `wrap` light from a user's shader, the section ends there as a Skip and the probe goes on. Sections nest.
  void section(std::string_view name, const std::function<void()>& body);

  // Only for speed: has the core compile its pipelines for these lights on every core, and not one by one as they come.
  void compile_ahead(std::initializer_list<LightType> types, std::initializer_list<Model> models = {Model::physical});

  // A view of a scene. The frame lives as long as the probe.
  const Frame& render(std::string_view name, const Scene& scene, Output output = Output::diffuse);

  // Point cases, as a frame in which pixel i is case i.
  const Frame& measure(std::string_view name, std::span<const Case> cases, Output output = Output::diffuse,
                       int row_length = 32);

  // The device, for what only the core does. With any other source, this skips the section for want of `feature`.
  Gpu& core(std::string_view feature);

  // Takes in a frame that the probe made itself with core(), with its reference or with Frame::fill_reference.
  const Frame& add(Frame frame);

  // A measurement is taken to depend on every frame of its section and of those around it. One that has no frame is
  // about the host library, so it is skipped for a user's shader or engine.
  Expectation expect(std::string_view name, double measured, std::string_view unit = "");

  // The largest of `values`, which has one for each of the frame's first pixels. The check names that pixel.
  Expectation expect_peak(std::string_view name, const Frame& frame, const Values& values, std::string_view unit);

  // Every judged pixel is near the reference.
  void expect_match(std::string_view name, const Frame& frame, const Tolerance& tolerance);

  // The judged pixels are near the reference in sum, which is what a fitted or sampled result can promise.
  void expect_summed_match(std::string_view name, const Frame& frame, const Tolerance& tolerance);

  // For cases that sit on discontinuities on purpose, where rounding picks the side. Goldens leave such a frame out.
  void mark_on_knife_edges(const Frame& frame) { notebook_.on_knife_edges.insert(&frame); }

  // Plots the luminance of some judged pixels against `x`, beside the reference's.
  void plot(std::string_view name, const Frame& frame, std::span<const std::size_t> pixels, std::string_view x_label,
            const std::function<double(std::size_t pixel)>& x);
  void plot(Plot plot);

 private:
  friend class Expectation;

  struct Section {
    std::string name;
    std::vector<const Frame*> frames;
    std::vector<const Frame*> nested_frames;  // Of the sections within it that have ended.
  };

  std::string full_name(std::string_view name) const;
  std::string frame_name(std::string_view name) const;
  void require_supported(const Frame& frame);
  const Frame& judge(Frame frame);
  const Frame& keep(Frame frame);
  std::vector<const Frame*> frames_in_reach() const;
  void record_measurement(CheckResult check, bool conventions_void_it);

  Source& source_;
  const ProbeSettings& settings_;
  Notebook& notebook_;
  std::vector<Section> sections_{1};  // The open ones, from the outermost.
};

struct ProbeInfo {
  std::string name;    // The executable is probe_NAME.
  std::string claim;   // What a pass means, in one sentence.
  std::string oracle;  // Where the expected values come from.
};

// The whole of a probe's `main`.
int probe_main(int argc, char** argv, const ProbeInfo& info, const std::function<void(Probe&)>& body);

}  // namespace lux
