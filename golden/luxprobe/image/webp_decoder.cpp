// WebP (RFC 9649): its container is read here, and its pixels by libwebp.
#include <webp/decode.h>

#include <algorithm>
#include <cerrno>

#include "luxprobe/image/byte_reader.h"
#include "luxprobe/image/exif.h"
#include "luxprobe/image/icc_profile.h"
#include "luxprobe/image/on_demand.h"

namespace lux {
namespace {

struct Libwebp {
  LUX_ON_DEMAND(LUX_WEBP_LIBRARY, WebPDecodeRGBAInto);
  LUX_ON_DEMAND(LUX_WEBP_LIBRARY, WebPGetInfo);
};

const Libwebp& libwebp() {
  static const Libwebp functions;
  return functions;
}

// The coded pixels of a still image or of an animation's first frame, and where they lie on the canvas.
struct WebpFrame {
  std::string_view chunks;
  PixelBox box;

  const std::uint8_t* data() const { return reinterpret_cast<const std::uint8_t*>(chunks.data()); }
};

void decode_webp(const WebpFrame& frame, const ImageLayout& layout, std::uint8_t* rows) {
  if (frame.box != layout.window) std::fill_n(rows, layout.bytes(), 0);
  const std::size_t start =
      static_cast<std::size_t>(frame.box.y) * layout.row_bytes + 4 * static_cast<std::size_t>(frame.box.x);
  errno = 0;
  if (libwebp().WebPDecodeRGBAInto(frame.data(), frame.chunks.size(), rows + start, layout.bytes() - start,
                                   static_cast<int>(layout.row_bytes)) == nullptr) {
    if (errno == ENOMEM) throw std::bad_alloc();
    fail_damaged("its compressed data is corrupt");
  }
}

}  // namespace

std::unique_ptr<ImageDecoder> open_webp(std::string_view bytes) {
  ByteReader chunks{bytes_at(bytes, 8, little_endian(bytes, 4, 4))};
  chunks.take(4);
  WebpFrame frame{bytes};
  std::optional<PixelBox> canvas;
  std::size_t frames = 0;
  ColorTags tags;
  Orientation orientation = Orientation::top_left;
  while (!chunks.rest.empty()) {
    const std::string_view type = chunks.take(4);
    const std::string_view data = chunks.take(chunks.number(4));
    chunks.take(std::min(data.size() % 2, chunks.rest.size()));
    const auto field = [&](std::size_t offset) { return static_cast<int>(little_endian(data, offset, 3)); };
    if (type == "VP8X") canvas = {0, 0, field(4) + 1, field(7) + 1};
    if (type == "ICCP") tags.space = color_space_of(data);
    if (type == "EXIF") orientation = exif_orientation(data);
    if (type == "ANMF" && frames++ == 0) {
      frame = {data.substr(std::min<std::size_t>(16, data.size())), {2 * field(0), 2 * field(3)}};
    }
  }
  PixelBox& box = frame.box;
  if (libwebp().WebPGetInfo(frame.data(), frame.chunks.size(), &box.width, &box.height) == 0) {
    fail_damaged("its header is unreadable");
  }
  const PixelBox window = canvas.value_or(box);
  require_supported_size(window.width, window.height);
  if (box.x + box.width > window.width || box.y + box.height > window.height) fail_damaged("it states two sizes");

  ImageLayout layout = interleaved_layout(window.width, window.height, SampleType::code8);
  layout.tags = tags;
  layout.animated = frames > 1;
  return whole_part_decoder({{layout, std::bind_front(decode_webp, frame, layout), orientation}});
}

}  // namespace lux
