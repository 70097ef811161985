// A source whose frames another engine rendered earlier, into files.
#pragma once

#include <unordered_map>

#include "luxprobe/sources/export_source.h"

namespace lux::exchange {

class JudgeSource final : public EngineSource {
 public:
  JudgeSource(const Path& folder, const std::string& probe, const Budgets& budgets);

  std::vector<VisiblePoint> rasterise(const std::string& frame_name, const Scene& scene) override;
  Observation observe(const Question& question) override;

 private:
  struct Answer {
    std::optional<Rgb> diffuse;
    std::optional<Rgb> specular;
  };

  void read_answers();
  void require_possible_answers(const Question& question) const;
  Observation image_for(const Question& question) const;
  Observation answers_for(const Question& question) const;

  std::unordered_map<std::string, Answer> answers_;
};

// Whether the engine has written any image, and any results.
bool has_frames(const Path& folder);
bool has_results(const Path& folder);

}  // namespace lux::exchange
