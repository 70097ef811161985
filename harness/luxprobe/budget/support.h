// The cases that a user's shader or engine is meant to get right.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "luxprobe/judge/question.h"
#include "luxprobe/model/material.h"
#include "luxprobe/model/surface.h"

namespace lux {

// Both ends are included.
struct Bounds {
  double low = 0;
  double high = 0;
};

// A hard shadow is held to the position of its edge, and a soft one to its penumbra too.
enum class Shadows { hard, soft };

inline std::string lobe_name(Output lobe) { return lobe == Output::diffuse ? "diffuse" : "specular"; }

// Each list holds the words of the budgets file.
struct Support {
  std::optional<std::set<std::string>> lights;  // None for all.
  std::optional<std::set<std::string>> lobes;
  std::optional<int> max_lights;                // On one surface.
  std::set<std::string> without;                // Features of emitters, and layers of materials.
  std::optional<std::set<std::string>> inputs;  // What an engine hands in: "frames", "cases". None for both.
  std::set<std::string> luminaires;             // What its lights may have: "image", "profile".
  bool materials = false;                       // An engine draws whole materials. A shader says so by its functions.

  std::optional<Shadows> shadows;  // Of an engine's frames. None if it is not held to any.

  std::optional<Bounds> distance;      // In metres, from a surface to the nearest point of a light.
  std::optional<Bounds> emitter_size;  // In metres: its largest extent.
  std::optional<Bounds> roughness;

  bool has_light(LightType type) const;
  bool has_lobe(Output lobe) const { return !lobes || lobes->contains(lobe_name(lobe)); }
  bool hands_in(const char* input) const { return !inputs || inputs->contains(input); }
};

// Why a light is left out wherever it shines, and why it is left out on one surface; if it is.
std::optional<std::string> why_unsupported(const Light& light, const Support& support);
std::optional<std::string> why_unsupported(const Light& light, const Surface& surface, const Support& support);

std::optional<std::string> why_unsupported(const Material& material, const Support& support);

}  // namespace lux
