// libFuzzer target for the PNG reader. docs/luxdiff.md says how to build and run it.
#include <stdexcept>

#include "luxprobe/image/decoder.h"
#include "luxprobe/image/png_chunks.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/write.h"

namespace {

void read_if_valid(const std::string& file) {
  constexpr std::size_t max_pixels = 1 << 16;  // Larger images find nothing more, and slow the search.
  try {
    lux::ImageReader reader(file, "input");
    if (reader.parts()[0].pixels() <= max_pixels) reader.read_part(0);
  } catch (const std::runtime_error&) {
    return;  // Refusing is right; only the sanitizers' findings are faults.
  }
}

// Mutations almost never pass a checksum, so the input is also read as a plan for a file whose checksums are right:
// width, height, depth, colour type and interlacing; then chunks, each a kind, a length and data; then the raw rows.
std::string file_from_plan(std::string_view plan) {
  const auto take = [&](std::size_t count) {
    const std::string_view bytes = plan.substr(0, count);
    plan.remove_prefix(bytes.size());
    return bytes;
  };
  const auto byte = [&] { return plan.empty() ? std::uint8_t{0} : static_cast<std::uint8_t>(take(1)[0]); };

  std::string header(13, '\0');
  for (const std::size_t field : {3U, 7U, 8U, 9U, 12U}) header[field] = static_cast<char>(byte());
  std::string file = std::string(lux::png_signature) + lux::png::make_chunk("IHDR", header);
  constexpr std::string_view kinds[] = {"PLTE", "tRNS", "gAMA", "cHRM", "iCCP", "cICP", "sRGB", "acTL", "IDAT"};
  for (std::size_t kind = byte(); kind > 0 && kind <= std::size(kinds); kind = byte()) {
    file += lux::png::make_chunk(kinds[kind - 1], take(byte()));
  }
  file += lux::png::make_chunk("IDAT",
                               lux::zlib_compress({reinterpret_cast<const std::uint8_t*>(plan.data()), plan.size()}));
  return file + lux::png::make_chunk("IEND", "");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  read_if_valid(std::string(lux::png_signature).append(input));
  read_if_valid(file_from_plan(input));
  return 0;
}
