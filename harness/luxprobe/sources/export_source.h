// A source that renders nothing: it writes down each frame that a probe asks for, for another engine to render.
#pragma once

#include <memory>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/judge/source.h"
#include "luxprobe/sources/light_export.h"
#include "luxprobe/sources/scene_files.h"

namespace lux::exchange {

// The pixels of a frame that are exported as cases: all of point cases, and a sample of a scene that has one light, so
// that an engine which hands in only numbers is judged on the scenes too.
Pixels pixels_as_cases(const Question& question);

// What both ends of an exchange must agree on.
class EngineSource : public Source {
 public:
  EngineSource(Path folder, std::string probe, Budgets budgets)
      : folder_(std::move(folder)), probe_(std::move(probe)), budgets_(std::move(budgets)) {}

  DeviceInfo device() const override { return {.name = "another engine"}; }
  std::size_t affordable_integrals() const override { return 8; }  // Each is hundreds of lines of text.
  bool can(Ability ability) const override;
  Scene drawable_scene(Scene scene, Output output, Route route) const override;
  Question drawable_cases(Question question) const override;

 protected:
  // Whether the engine hands in "frames", or "cases".
  bool expects(const char* input) const { return budgets_.support.hands_in(input); }

  Path folder_;
  std::string probe_;
  Budgets budgets_;
};

class ExportSource final : public EngineSource {
 public:
  ExportSource(const Path& folder, const std::string& probe, const Budgets& budgets, Source* rasteriser);

  std::vector<VisiblePoint> rasterise(const std::string& frame_name, const Scene& scene) override;
  Observation observe(const Question& question) override;

  // The paths of those written so far.
  const std::vector<std::string>& scenes() const { return scenes_; }

  // Writes this probe's share of the cases.
  void write_cases() const;

 private:
  void write_shot(Shot shot, const std::vector<bool>& counts, double exposure);
  void write_pictures(const Question& question);

  Source* rasteriser_;  // Null if there are only point cases.
  LightExport light_files_;
  std::vector<std::string> scenes_;
  std::string cases_;
};

}  // namespace lux::exchange
