#include "luxprobe/image/read.h"

#include <algorithm>
#include <tuple>

#include "luxprobe/base/error.h"
#include "luxprobe/base/file_guard.h"
#include "luxprobe/base/system.h"
#include "luxprobe/image/decoder.h"
#include "luxprobe/image/formats.h"
#include "luxprobe/image/samples.h"

namespace lux {
namespace {

std::unique_ptr<ImageDecoder> open_decoder(std::string_view bytes, std::string_view origin) {
  if (bytes.empty()) fail("it is empty; write it again");
  if (is_lfs_pointer(bytes)) fail("it {}", lfs_advice);
  if (const ImageFormat* format = unsupported_format(bytes, origin)) {
    fail_unsupported(fmt::format("in the {} format", format->name));
  }
  if (const ImageFormat* format = format_by_content(bytes)) return turned_upright(format->open(bytes));
  if (png_signature.starts_with(bytes)) fail_truncated();
  if (bytes.substr(1).starts_with("PNG")) {
    fail_damaged("its line endings or high bits were converted, as if it were text");
  }
  if (bytes.starts_with("\xFF\xFEP")) fail("it is UTF-16; save it as UTF-8");
  if (bytes.starts_with("BM")) fail_damaged("its header is cut short or unreadable");
  fail("it is not a PNG, EXR, JPEG, WebP, TIFF, HDR, Netpbm, TGA or BMP image; convert it to one of those");
}

template <typename Action>
auto naming(const std::string& origin, const Action& action) {
  try {
    return action();
  } catch (const std::bad_alloc&) {
    fail("cannot read {}: out of memory", origin);
  } catch (const std::exception& error) {
    fail("cannot read {}: {}", origin, error.what());
  }
}

}  // namespace

ImageReader::ImageReader(std::string_view bytes, std::string origin)
    : origin_(std::move(origin)), decoder_(naming(origin_, [&] { return open_decoder(bytes, origin_); })) {}

ImageReader::~ImageReader() = default;

const std::vector<ImageLayout>& ImageReader::parts() const { return decoder_->parts; }

void ImageReader::read_rows(std::size_t part, int first_row, int count, std::uint8_t* rows) {
  naming(origin_, [&] { decoder_->read_rows(part, first_row, count, rows); });
}

Image ImageReader::read_part(std::size_t part) {
  const ImageLayout& layout = parts()[part];
  Image image{layout, naming(origin_, [&] { return PixelBuffer(layout.bytes()); })};
  read_rows(part, 0, layout.height(), image.rows.data());
  return image;
}

bool ImageReader::check_without_decoding() {
  return naming(origin_, [&] { return decoder_->check_without_decoding(); });
}

void ImageReader::check_by_decoding() {
  for (std::size_t part = 0; part < parts().size(); ++part) {
    const PixelBuffer row(parts()[part].row_bytes);
    for (int y = 0; y < parts()[part].height(); ++y) read_rows(part, y, 1, row.data());
  }
}

Image decode_image(std::string_view bytes, const std::string& origin) {
  ImageReader reader(bytes, origin);
  const auto rank = [](const ImageLayout& part) {
    const auto [red, green, blue] = color_channels(part);
    return std::tuple(!part.reduced, part.find("R") != nullptr, red != green, red.has_value());
  };
  const auto chosen = std::ranges::max_element(reader.parts(), {}, rank) - reader.parts().begin();
  Image image = reader.read_part(static_cast<std::size_t>(chosen));
  image.other_parts = reader.parts();
  image.other_parts.erase(image.other_parts.begin() + chosen);
  return image;
}

Image read_image(const Path& file) {
  announce_reading(file);
  return decode_image(MappedFile(file).bytes(), file.string());
}

}  // namespace lux
