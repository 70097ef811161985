#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include "luxprobe/image/write.h"
#include "luxprobe/support/error.h"

namespace lux {

void write_exr(const Path& file, const RgbImage& image, ExrCompression compression) {
  const auto row_values = 3 * static_cast<std::size_t>(image.width);
  if (image.width < 1 || image.height < 1 ||
      image.values.size() != row_values * static_cast<std::size_t>(image.height)) {
    fail("cannot write {}: {} values are no {}x{} RGB image", file.string(), image.values.size(), image.width,
         image.height);
  }

  Imf::Header header(image.width, image.height);
  const bool quick = compression == ExrCompression::zip;
  header.compression() = quick ? Imf::ZIP_COMPRESSION : Imf::PXR24_COMPRESSION;
  header.zipCompressionLevel() = quick ? 1 : 9;  // Effort is wasted on the noise in the low bits of whole floats.
  Imf::FrameBuffer frame;
  const float* first = image.values.data();
  for (const char* name : {"R", "G", "B"}) {
    header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    frame.insert(name, Imf::Slice::Make(Imf::FLOAT, first++, header.dataWindow(), 3 * sizeof(float),
                                        row_values * sizeof(float)));
  }

  Imf::StdOSStream stream;
  {
    Imf::OutputFile output(stream, header);  // Its destructor completes the file.
    output.setFrameBuffer(frame);
    output.writePixels(image.height);
  }
  write_file(file, stream.str());
}

}  // namespace lux
