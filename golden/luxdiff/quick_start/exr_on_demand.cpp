// Defines open_exr for the luxdiff program, so that the linker leaves out the image library's, and OpenEXR with it.
#include "luxdiff/quick_start/exr_module.h"
#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"

namespace lux {
namespace {

const ExrModule& exr_module() {
  static const auto* const module = [] {
    try {
      const Path file = this_executable().replace_filename(LUX_EXR_MODULE);
      return static_cast<const ExrModule*>(library_symbol(file.string(), "lux_exr_module"));
    } catch (const std::runtime_error& error) {
      fail("the EXR reader did not load ({}); keep {} beside luxdiff", error.what(), LUX_EXR_MODULE);
    }
  }();
  return *module;
}

class ModuleDecoder final : public ImageDecoder {
 public:
  explicit ModuleDecoder(std::string_view bytes) {
    if (const auto fault = exr_module().open(bytes, decoder_)) fail("{}", *fault);
    parts = decoder_->parts;
  }

  void read_rows(std::size_t part, int first_row, int count, std::uint8_t* rows) override {
    if (const auto fault = exr_module().read_rows(*decoder_, part, first_row, count, rows)) fail("{}", *fault);
  }

 private:
  std::unique_ptr<ImageDecoder> decoder_;
};

}  // namespace

std::unique_ptr<ImageDecoder> open_exr(std::string_view bytes) { return std::make_unique<ModuleDecoder>(bytes); }

}  // namespace lux
