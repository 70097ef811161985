// The truth: what the core should give, by integration in doubles. It shares no formula with the core or with the
// host's packing, so that the two cannot share a mistake.
#pragma once

#include <span>
#include <vector>

#include "luxprobe/model/laws.h"
#include "luxprobe/model/surface.h"

namespace lux::reference {

struct Request {
  bool diffuse = true;
  bool specular = true;
  double relative_error = 1e-5;  // What each integral aims for.
  Laws laws{};                   // Of the physical and sampled models. The wrap model is a formula of its own.
};

struct Estimate {
  Lighting value;
  Lighting error;  // Absolute; the integrator's own estimate.
  // The diffuse value of the best-turned surface at this point: |vector irradiance| / pi, with no horizon. It is the
  // scale against which a diffuse error is judged where the horizon hides most of the light. It is Lambert's under
  // any laws, with their falloff and cone and their factor on the diffuse lobe (the specular, if only that is asked
  // for).
  Rgb facing{0, 0, 0};
};

// Whether it is finite and good to 0.1%. An integral that ran out of patches is not.
bool is_settled(const Estimate& estimate);

// A light of the physical or sampled model gives the true integral; one of the wrap model gives that model's formula.
Estimate evaluate(const Light& light, const Surface& surface, const Request& request = {});

// Each case, on every core.
std::vector<Estimate> evaluate(std::span<const Case> cases, const Request& request = {});

// The sum of all lights on each surface, on every core.
std::vector<Estimate> evaluate(std::span<const Light> lights, std::span<const Surface> surfaces,
                               const Request& request = {});

}  // namespace lux::reference
