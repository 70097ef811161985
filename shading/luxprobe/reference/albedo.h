// The share of light from one direction that a white GGX lobe reflects: the E of energy compensation.
#pragma once

#include "luxprobe/model/laws.h"

namespace lux::reference {

struct Albedo {
  double value;
  double relative_error;
};

// For a view's cosine from 1e-4 to 1 and an alpha from 1e-6 to 1. It is interpolated between integrals that are taken
// on first need, since an integral for each pixel would cost a thousand times what its point light does.
Albedo white_albedo(double view_cosine, double alpha, Masking masking);

}  // namespace lux::reference
