#include "luxprobe/image/tiff_file.h"

#include <tiffio.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>

#include "luxprobe/image/decoder.h"
#include "luxprobe/image/on_demand.h"

namespace lux {
namespace {

struct Libtiff {
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFClientOpenExt);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFClose);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFCurrentDirOffset);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFGetField);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFIsCODECConfigured);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFIsTiled);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFLastDirectory);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFOpenOptionsAlloc);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFOpenOptionsFree);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFOpenOptionsSetErrorHandlerExtR);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFOpenOptionsSetWarningHandlerExtR);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFReadDirectory);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFReadEncodedStrip);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFReadEncodedTile);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFScanlineSize64);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFSetField);
  LUX_ON_DEMAND(LUX_TIFF_LIBRARY, TIFFSetSubDirectory);
};

const Libtiff& libtiff() {
  static const Libtiff functions;
  return functions;
}

TiffFile::Stream& stream_of(void* handle) { return *static_cast<TiffFile::Stream*>(handle); }

// libtiff passes over a tag whose value lies past the end of the file, so the stream takes note.
tmsize_t read_tiff_stream(thandle_t handle, void* output, tmsize_t size) {
  TiffFile::Stream& stream = stream_of(handle);
  const std::size_t count = stream.bytes.copy(static_cast<char*>(output), static_cast<std::size_t>(size),
                                              std::min<std::size_t>(stream.position, stream.bytes.size()));
  stream.position += count;
  stream.ran_out |= count < static_cast<std::size_t>(size);
  return static_cast<tmsize_t>(count);
}

toff_t seek_tiff_stream(thandle_t handle, toff_t offset, int from) {
  TiffFile::Stream& stream = stream_of(handle);
  return stream.position = offset + (from == SEEK_CUR ? stream.position : from == SEEK_END ? stream.bytes.size() : 0);
}

[[gnu::format(printf, 4, 0)]] int note_tiff_complaint(TIFF* /*file*/, void* handle, const char* /*module*/,
                                                      const char* format, va_list values) {
  std::array<char, 200> message{};
  std::vsnprintf(message.data(), message.size(), format, values);
  stream_of(handle).complaint = message.data();
  return 1;
}

TIFF* open_tiff_stream(TiffFile::Stream& stream) {
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(libtiff().TIFFOpenOptionsAlloc(),
                                                                             libtiff().TIFFOpenOptionsFree);
  if (!options) throw std::bad_alloc();
  libtiff().TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_tiff_complaint, &stream);
  libtiff().TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note_tiff_complaint, &stream);
  const auto write = [](thandle_t /*handle*/, void* /*bytes*/, tmsize_t /*size*/) { return tmsize_t{-1}; };
  const auto close = [](thandle_t /*handle*/) { return 0; };
  const auto size = [](thandle_t handle) { return toff_t{stream_of(handle).bytes.size()}; };
  return libtiff().TIFFClientOpenExt("the file", "rm", &stream, read_tiff_stream, write, seek_tiff_stream, close, size,
                                     nullptr, nullptr, options.get());
}

}  // namespace

TiffFile::TiffFile(std::string_view bytes)
    : stream_{bytes}, get_field_(libtiff().TIFFGetField), handle_(open_tiff_stream(stream_), libtiff().TIFFClose) {
  require(handle_ != nullptr);
}

void TiffFile::require(bool succeeded) const {
  if (stream_.ran_out) fail_truncated();
  if (!succeeded) fail_damaged(stream_.complaint.empty() ? "libtiff cannot read it" : stream_.complaint);
}

std::vector<std::uint64_t> TiffFile::directories() {
  std::vector<std::uint64_t> offsets;
  while (true) {
    offsets.push_back(libtiff().TIFFCurrentDirOffset(handle_.get()));
    std::uint16_t count = 0;
    const std::uint64_t* children = nullptr;
    if (get(TIFFTAG_SUBIFD, count, children)) offsets.insert(offsets.end(), children, children + count);
    require_supported_count(offsets.size());
    if (libtiff().TIFFLastDirectory(handle_.get()) != 0) return offsets;
    require(libtiff().TIFFReadDirectory(handle_.get()) != 0);
  }
}

void TiffFile::select(std::uint64_t directory) {
  if (directory != libtiff().TIFFCurrentDirOffset(handle_.get())) {
    require(libtiff().TIFFSetSubDirectory(handle_.get(), directory) != 0);
  }
  const auto compression = value_or<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  if (compression == COMPRESSION_OJPEG) fail_unsupported("a TIFF with the JPEG compression of TIFF 6.0");
  if (libtiff().TIFFIsCODECConfigured(compression) == 0) {
    fail_unsupported(fmt::format("a TIFF with compression number {}", compression));
  }
  if (compression == COMPRESSION_JPEG) libtiff().TIFFSetField(handle_.get(), TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
}

bool TiffFile::is_tiled() const { return libtiff().TIFFIsTiled(handle_.get()) != 0; }

void TiffFile::read_block(std::uint32_t index, std::span<std::uint8_t> samples) {
  const auto compression = value_or<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  if (compression == COMPRESSION_ADOBE_DEFLATE || compression == COMPRESSION_DEFLATE) {
    // If a stream holds more than is asked for, libtiff's quicker inflater leaves the last bytes unset and says
    // nothing. That is sound in a last strip, which zlib therefore reads. In any other, the bytes must at least not be
    // random.
    const std::uint64_t rows = samples.size() / std::max<std::uint64_t>(libtiff().TIFFScanlineSize64(handle_.get()), 1);
    const bool is_short = !is_tiled() && rows < value_or<std::uint32_t>(TIFFTAG_ROWSPERSTRIP, 0);
    libtiff().TIFFSetField(handle_.get(), TIFFTAG_DEFLATE_SUBCODEC,
                           is_short ? DEFLATE_SUBCODEC_ZLIB : DEFLATE_SUBCODEC_LIBDEFLATE);
    std::fill_n(samples.data(), samples.size(), std::uint8_t{0});
  }
  stream_.complaint.clear();
  const auto read = is_tiled() ? libtiff().TIFFReadEncodedTile : libtiff().TIFFReadEncodedStrip;
  const tmsize_t size = read(handle_.get(), index, samples.data(), std::ssize(samples));
  // Most codecs only warn of corrupt data, and leave those pixels unset. LZW fails, and warns of harmless old forms.
  require(size == std::ssize(samples) && (stream_.complaint.empty() || compression == COMPRESSION_LZW));
}

}  // namespace lux
