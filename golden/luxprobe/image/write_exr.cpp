#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfVersion.h>

#include <algorithm>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/image/exr_zip.h"
#include "luxprobe/image/write.h"

namespace lux {
namespace {

Imf::Header rgb_header(const RgbImage& image, Imf::Compression compression) {
  Imf::Header header(image.width, image.height);
  header.compression() = compression;
  for (const char* name : {"R", "G", "B"}) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
  return header;
}

std::string encode_pxr24(const RgbImage& image) {
  Imf::Header header = rgb_header(image, Imf::PXR24_COMPRESSION);
  header.zipCompressionLevel() = 9;
  Imf::FrameBuffer frame;
  const float* first = image.values.data();
  for (const char* name : {"R", "G", "B"}) {
    frame.insert(name, Imf::Slice::Make(Imf::FLOAT, first++, header.dataWindow(), 3 * sizeof(float)));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile output(stream, header);  // Its destructor completes the file.
    output.setFrameBuffer(frame);
    output.writePixels(image.height);
  }
  return stream.str();
}

std::string zip_rows(const RgbImage& image, int first_row) {
  const auto width = static_cast<std::size_t>(image.width);
  const auto rows = static_cast<std::size_t>(std::min(exr_zip_rows, image.height - first_row));
  const float* rgb = &image.values[3 * width * static_cast<std::size_t>(first_row)];
  std::vector<float> planes(3 * width * rows);
  float* sample = planes.data();
  for (std::size_t y = 0; y < rows; ++y, rgb += 3 * width) {
    for (const std::size_t channel : {2U, 1U, 0U}) {  // By name: B, G, R.
      for (std::size_t x = 0; x < width; ++x) *sample++ = rgb[3 * x + channel];
    }
  }
  return zip_exr_chunk({reinterpret_cast<const std::uint8_t*>(planes.data()), planes.size() * sizeof(float)});
}

template <typename Number>
std::string_view bytes_of(const Number& little_endian) {
  return {reinterpret_cast<const char*>(&little_endian), sizeof little_endian};
}

// OpenEXR takes no chunks that are packed already, so it writes only the header. After that come the chunks' offsets,
// and then each chunk behind its first row and its size.
std::string encode_zip(const RgbImage& image) {
  std::vector<std::string> chunks(static_cast<std::size_t>((image.height - 1) / exr_zip_rows + 1));
  const auto first_row = [](std::size_t chunk) { return static_cast<std::int32_t>(chunk) * exr_zip_rows; };
  parallel_for(chunks.size(), [&](std::size_t i) { chunks[i] = zip_rows(image, first_row(i)); });

  Imf::StdOSStream header;
  rgb_header(image, Imf::ZIP_COMPRESSION).writeTo(header);
  std::string file;
  file.append(bytes_of(int{Imf::MAGIC})).append(bytes_of(int{Imf::EXR_VERSION})).append(header.str());
  std::uint64_t offset = file.size() + chunks.size() * sizeof offset;
  for (const std::string& chunk : chunks) {
    file.append(bytes_of(offset));
    offset += 2 * sizeof(std::int32_t) + chunk.size();
  }
  file.reserve(offset);
  for (std::size_t i = 0; i < chunks.size(); ++i) {
    const std::string chunk = std::move(chunks[i]);
    file.append(bytes_of(first_row(i))).append(bytes_of(static_cast<std::int32_t>(chunk.size()))).append(chunk);
  }
  return file;
}

}  // namespace

void write_exr(const Path& file, const RgbImage& image, ExrCompression compression) {
  if (image.width < 1 || image.height < 1 || std::ssize(image.values) != std::int64_t{3} * image.width * image.height) {
    fail("cannot write {}: {} values are no {}x{} RGB image", file.string(), image.values.size(), image.width,
         image.height);
  }
  write_file(file, compression == ExrCompression::zip ? encode_zip(image) : encode_pxr24(image));
}

}  // namespace lux
