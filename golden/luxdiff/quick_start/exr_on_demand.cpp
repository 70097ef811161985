// Defines open_exr for the luxdiff program, so that the linker leaves out the image library's, and OpenEXR with it.
#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/image/decoder.h"

namespace lux {

std::unique_ptr<ImageDecoder> open_exr(std::string_view bytes) {
  static const auto open_in_module = [] {
    try {
      const Path module = this_executable().replace_filename(LUX_EXR_MODULE);
      return *static_cast<decltype(&open_exr)*>(library_symbol(module.string(), "lux_open_exr"));
    } catch (const std::runtime_error& error) {
      fail("the EXR reader did not load ({}); keep {} beside luxdiff", error.what(), LUX_EXR_MODULE);
    }
  }();
  return open_in_module(bytes);
}

}  // namespace lux
