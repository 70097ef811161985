#include "luxprobe/support/parallel.h"

#include <oneapi/tbb/parallel_for.h>

namespace lux {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::parallel_for(std::size_t{0}, count, work);
}

}  // namespace lux
