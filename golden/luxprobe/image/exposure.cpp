#include "luxprobe/image/exposure.h"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace lux {

double suitable_exposure(const RgbImage& image) {
  std::vector<float> lit;
  std::ranges::copy_if(image.values, std::back_inserter(lit),
                       [](float each) { return each > 0 && std::isnormal(each); });
  if (lit.empty()) return 1;
  const auto bright = lit.begin() + std::ssize(lit) * 19 / 20;
  std::ranges::nth_element(lit, bright);
  return std::exp2(-std::ceil(std::log2(*bright)));
}

}  // namespace lux
