#include "luxprobe/image/read.h"

#include <algorithm>
#include <tuple>

#include "luxprobe/base/error.h"
#include "luxprobe/base/system.h"
#include "luxprobe/image/decoder.h"
#include "luxprobe/image/samples.h"

namespace lux {
namespace {

constexpr std::string_view exr_signature = "\x76\x2F\x31\x01";

std::unique_ptr<ImageDecoder> open_decoder(std::string_view bytes) {
  if (bytes.empty()) fail("it is empty; write it again");
  if (bytes.starts_with(png_signature)) return open_png(bytes);
  if (bytes.starts_with(exr_signature)) return open_exr(bytes);
  if (png_signature.starts_with(bytes) || exr_signature.starts_with(bytes)) fail_truncated();
  if (bytes.substr(1).starts_with("PNG"))
    fail_damaged("its line endings or high bits were converted, as if it were text");
  if (is_lfs_pointer(bytes)) fail("it {}", lfs_advice);
  if (auto decoder = open_with_stb(bytes)) return decoder;
  if (has_image_signature(bytes) || bytes.starts_with("BM")) fail_damaged("its header is cut short or unreadable");
  fail("it is not a PNG, EXR, JPEG, HDR, TGA or BMP image; convert it to one of those");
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

void fail_truncated() { fail("it is truncated; write or copy it again"); }

void fail_damaged(std::string_view how) { fail("it is damaged ({}); write or copy it again", how); }

bool has_image_signature(std::string_view bytes) {
  const std::string_view signatures[] = {png_signature, exr_signature, "\xFF\xD8\xFF", "#?RADIANCE", "#?RGBE"};
  return std::ranges::any_of(signatures, [bytes](std::string_view signature) { return bytes.starts_with(signature); });
}

ImageReader::ImageReader(std::string_view bytes, std::string origin)
    : origin_(std::move(origin)), decoder_(naming(origin_, [bytes] { return open_decoder(bytes); })) {}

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

Image read_image(const Path& file) { return decode_image(MappedFile(file).bytes(), file.string()); }

}  // namespace lux
