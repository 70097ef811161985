// The entry of luxdiff-exr.so, which holds the image library's EXR decoder and is all that links OpenEXR.
#include "luxdiff/quick_start/exr_module.h"

namespace {

template <typename Action>
std::optional<std::string> fault_of(const Action& action) {
  try {
    action();
    return std::nullopt;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

extern "C" const lux::ExrModule lux_exr_module{
    .open =
        [](std::string_view bytes, std::unique_ptr<lux::ImageDecoder>& decoder) {
          return fault_of([&] { decoder = lux::open_exr(bytes); });
        },
    .read_rows = [](lux::ImageDecoder& decoder, std::size_t part, int first_row, int count,
                    std::uint8_t* rows) { return fault_of([&] { decoder.read_rows(part, first_row, count, rows); }); }};
