// Finds, from its numbers alone, which entries of the catalogue a shader follows.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "luxprobe/budget/budgets.h"
#include "luxprobe/budget/catalogue.h"
#include "luxprobe/identify/witness.h"

namespace lux {

// A shader that is being identified: it gives both lobes of each case.
using Answerer = std::function<std::vector<Lighting>(std::span<const Case>)>;

struct PartFinding {
  LawPart part;
  bool found = false;
  std::string words;  // The entry that fits or, if none does, the nearest.
  double miss = 0;    // Its worst error, as a share of the light.
  std::string rival;  // If there is one: another that fits as well within the noise, so that neither is found.
};

// What no convention accounts for.
struct Fault {
  std::string words;
  std::optional<Case> example;
};

struct Identification {
  Support support;  // As declared, or as the answers show.
  // What was found; and for all else, what had been declared.
  Laws laws;
  double scale = 1;

  std::vector<PartFinding> parts;  // Those that bear on the supported lights and lobes.
  std::vector<Fault> faults;

  bool is_whole() const;
};

// To three digits: "0.139%".
std::string as_percent(double share);

// With no `support`, it is worked out too.
Identification identify(const Answerer& answerer, const std::optional<Support>& support, const Conventions& declared,
                        bool shades_environments = false);
Identification identify(const identification::Witness& witness, const std::optional<Support>& support,
                        const Conventions& declared);

}  // namespace lux
