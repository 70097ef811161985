#include "luxprobe/base/version.h"

namespace lux {

std::string_view version() { return LUX_VERSION; }

}  // namespace lux
