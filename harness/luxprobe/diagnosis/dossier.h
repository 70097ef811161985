// What one probe knows that bears on a diagnosis. A run pools the dossiers of all its probes, the passing ones too.
#pragma once

#include <set>

#include "luxprobe/diagnosis/readings.h"

namespace lux::diagnosis {

// What went wrong at a failed check's worst pixel.
struct Complaint {
  std::size_t check;  // An index into the probe's checks.
  Subject subject;
  Symptom symptom;
  std::array<bool, all_light_types.size()> types{};  // Those that shine on the pixel.
};

struct Dossier {
  Laws laws;
  Readings readings;
  std::vector<Complaint> complaints;
  std::shared_ptr<const std::vector<Light>> lights;  // Of the readings, if they came from a file and not from frames.
};

// A sample of each frame's pixels, which is far larger for a probe that `fails`. The frames must outlive it.
Dossier dossier_of(std::span<const Frame* const> frames, const std::set<const Frame*>& on_knife_edges, bool fails);

// Files a complaint of `checks[index]`, and gives that check its subject and a worst pixel. A fault of an engine's
// image itself, such as a flip, comes before any of the lighting: it is named at once, and nothing is filed.
void complain(Dossier& dossier, std::span<CheckResult> checks, std::size_t index,
              std::span<const Frame* const> evidence);

// A run names a folder in this variable. A probe then leaves its dossier there under its own name, and the diagnosis
// to the run.
inline constexpr const char* dossiers_variable = "LUXPROBE_DOSSIERS";

// The file is the structs' own bytes, so it is read only by the same version. None if it is absent or another's.
void write_dossier(const Path& file, const Dossier& dossier);
std::optional<Dossier> read_dossier(const Path& file);

}  // namespace lux::diagnosis
