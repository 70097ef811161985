// Sums and differences of light, with their errors. Both leave `facing` as it is in the first.
#pragma once

#include "luxprobe/reference/reference.h"

namespace lux::reference {

inline void add_light(Estimate& sum, const Estimate& part) {
  sum.value = {sum.value.diffuse + part.value.diffuse, sum.value.specular + part.value.specular};
  sum.error = {sum.error.diffuse + part.error.diffuse, sum.error.specular + part.error.specular};
}

inline Estimate less_light(const Estimate& whole, const Estimate& part) {
  return {{max(whole.value.diffuse - part.value.diffuse, 0.0), max(whole.value.specular - part.value.specular, 0.0)},
          {whole.error.diffuse + part.error.diffuse, whole.error.specular + part.error.specular},
          whole.facing};
}

}  // namespace lux::reference
