#include "luxprobe/support/version.h"

namespace lux {

std::string_view version() { return LUX_VERSION; }

}  // namespace lux
