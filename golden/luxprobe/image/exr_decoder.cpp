// Rows keep OpenEXR's own order: the samples of one channel, then those of the next.
#include <Iex.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfTiledInputPart.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "luxprobe/base/error.h"
#include "luxprobe/image/decoder.h"
#include "luxprobe/image/exr_zip.h"
#include "luxprobe/image/primaries.h"

namespace lux {
namespace {

class MemoryStream final : public Imf::IStream {
 public:
  explicit MemoryStream(std::string_view bytes) : Imf::IStream("the file"), bytes_(bytes) {}

  bool read(char* output, int count) override {
    const auto size = static_cast<std::size_t>(count);
    if (position_ > bytes_.size() || size > bytes_.size() - position_) {
      ran_out_ = true;
      throw Iex::InputExc("Unexpected end of file.");
    }
    position_ += bytes_.copy(output, size, position_);
    return position_ < bytes_.size();
  }
  std::uint64_t tellg() override { return position_; }
  void seekg(std::uint64_t position) override { position_ = position; }
  bool ran_out() const { return ran_out_; }

 private:
  std::string_view bytes_;
  std::uint64_t position_ = 0;
  bool ran_out_ = false;
};

PixelBox to_box(const Imath::Box2i& box) { return {box.min.x, box.min.y, box.size().x + 1, box.size().y + 1}; }

void require_supported(const Imf::Header& header) {
  constexpr std::int64_t max_bytes = std::int64_t{16} << 30;
  if (header.hasType() && Imf::isDeepData(header.type())) fail("deep images are not supported; flatten it first");
  const Imath::Box2i& window = header.dataWindow();
  const std::int64_t width = std::int64_t{window.max.x} - window.min.x + 1;
  const std::int64_t height = std::int64_t{window.max.y} - window.min.y + 1;
  require_supported_size(width, height);
  std::int64_t bytes = 0;
  for (auto it = header.channels().begin(); it != header.channels().end(); ++it) {
    bytes += width * height * (it.channel().type == Imf::HALF ? 2 : 4);
  }
  if (bytes == 0) fail_damaged("it has no channels");
  if (bytes > max_bytes) fail("its channels are past the limit of 16 GiB a part; split it into smaller images");
}

// Opening a file allocates tables as large as its headers claim, so those are read and checked first.
void check_headers(MemoryStream& stream) {
  std::array<int, 2> magic_and_version{};
  stream.read(reinterpret_cast<char*>(magic_and_version.data()), sizeof magic_and_version);
  constexpr int multi_part_flag = 0x1000;
  do {
    Imf::Header header;
    header.readFrom(stream, magic_and_version[1]);
    if (header.readsNothing()) break;
    require_supported(header);
  } while ((magic_and_version[1] & multi_part_flag) != 0);
  stream.seekg(0);
}

ColorTags exr_color_tags(const Imf::Header& header) {
  ColorTags tags;
  if (Imf::hasChromaticities(header)) {
    const Imf::Chromaticities& c = Imf::chromaticities(header);
    tags.chromaticities = {c.white.x, c.white.y, c.red.x, c.red.y, c.green.x, c.green.y, c.blue.x, c.blue.y};
  }
  if (Imf::hasWhiteLuminance(header)) tags.white_luminance = Imf::whiteLuminance(header);
  if (const auto* neutral = header.findTypedAttribute<Imf::V2fAttribute>("adoptedNeutral")) {
    tags.adopted_neutral = {neutral->value().x, neutral->value().y};
  }
  if (const auto* id = header.findTypedAttribute<Imf::StringAttribute>("colorInteropID")) {
    apply_interop_id(id->value(), tags);
  }
  return tags;
}

ImageLayout make_layout(const Imf::Header& header, const Imath::Box2i& window, std::string name) {
  ImageLayout layout{std::move(name), to_box(window), to_box(header.displayWindow())};
  for (auto it = header.channels().begin(); it != header.channels().end(); ++it) {
    const SampleType type = it.channel().type == Imf::HALF    ? SampleType::half
                            : it.channel().type == Imf::FLOAT ? SampleType::float32
                                                              : SampleType::uint32;
    layout.channels.push_back({it.name(), type, layout.row_bytes, sample_bytes(type)});
    layout.row_bytes += sample_bytes(type) * static_cast<std::size_t>(layout.width());
  }
  layout.tags = exr_color_tags(header);
  layout.premultiplied = true;
  layout.pixel_aspect = header.pixelAspectRatio();
  return layout;
}

// Where one of our parts is in the file, and how it is read.
struct Source {
  int part = 0;
  int level_x = 0;
  int level_y = 0;
  int block_rows = 0;  // Decoded together.
  bool plain_zip = false;
};

Source scan_line_source(const Imf::Header& header, int part, int height) {
  std::int64_t rows = 32;
  bool subsampled = false;
  for (auto it = header.channels().begin(); it != header.channels().end(); ++it) {
    rows = std::min<std::int64_t>(std::lcm(rows, it.channel().ySampling), height);
    subsampled |= it.channel().xSampling != 1 || it.channel().ySampling != 1;
  }
  if (!subsampled && header.compression() == Imf::ZIP_COMPRESSION) return {part, 0, 0, exr_zip_rows, true};
  if (!subsampled && header.compression() == Imf::ZIPS_COMPRESSION) return {part, 0, 0, 1, true};
  return {part, 0, 0, static_cast<int>(rows), false};
}

class ExrDecoder final : public ImageDecoder {
 public:
  explicit ExrDecoder(std::string_view bytes) : stream_(bytes) {
    explaining([&] {
      check_headers(stream_);
      file_ = std::make_unique<Imf::MultiPartInputFile>(stream_, 0, /*reconstructChunkOffsetTable=*/false);
      for (int part = 0; part < file_->parts(); ++part) add_part(part);
    });
  }

  void read_rows(std::size_t part, int first_row, int count, std::uint8_t* rows) override {
    const ImageLayout& layout = parts[part];
    const int block_rows = std::min(sources_[part].block_rows, layout.height());
    const auto bytes = [&](int row_count) { return static_cast<std::size_t>(row_count) * layout.row_bytes; };
    if (first_row == 0) block_ = PixelBuffer(bytes(block_rows));
    for (int y = first_row; y < first_row + count;) {
      const int skipped = y % block_rows;
      const int stored = std::min(block_rows, layout.height() - (y - skipped));
      const int wanted = std::min(stored - skipped, first_row + count - y);
      std::uint8_t* target = rows + bytes(y - first_row);
      if (skipped == 0) explaining([&] { read_block(part, y, stored, wanted == stored ? target : block_.data()); });
      if (wanted < stored) std::memcpy(target, block_.data() + bytes(skipped), bytes(wanted));
      y += wanted;
    }
  }

 private:
  template <typename Action>
  void explaining(const Action& action) {
    try {
      action();
    } catch (const Iex::BaseExc& error) {
      if (stream_.ran_out()) fail_truncated();
      fail_damaged(error.what());
    }
  }

  void add_part(int part) {
    const Imf::Header& header = file_->header(part);
    const std::string name = file_->parts() > 1 ? header.name() : "";
    if (!file_->partComplete(part)) fail_truncated();
    if (header.type() != Imf::TILEDIMAGE) {
      parts.push_back(make_layout(header, header.dataWindow(), name));
      sources_.push_back(scan_line_source(header, part, parts.back().height()));
      return;
    }
    // Smaller levels are stored values too, so each is a part.
    const Imf::TiledInputPart tiles(*file_, part);
    for (int y = 0; y < tiles.numYLevels(); ++y) {
      for (int x = 0; x < tiles.numXLevels(); ++x) {
        if (!tiles.isValidLevel(x, y)) continue;
        const std::string level = fmt::format("{}{}level {},{}", name, name.empty() ? "" : " ", x, y);
        parts.push_back(make_layout(header, tiles.dataWindowForLevel(x, y), x + y == 0 ? name : level));
        parts.back().reduced = x + y > 0;
        if (x + y > 0) parts.back().display_window = parts.back().window;  // The header's is that of the first level.
        sources_.push_back({part, x, y, static_cast<int>(tiles.tileYSize())});
      }
    }
  }

  void read_block(std::size_t part, int first_row, int count, std::uint8_t* rows) {
    const ImageLayout& layout = parts[part];
    const Source& source = sources_[part];
    const Imf::Header& header = file_->header(source.part);
    const int top = layout.window.y + first_row;
    if (source.plain_zip) {
      const char* chunk = nullptr;
      int size = 0;
      Imf::InputPart(*file_, source.part).rawPixelData(top, chunk, size);
      unzipper_.unpack({chunk, static_cast<std::size_t>(size)},
                       {rows, static_cast<std::size_t>(count) * layout.row_bytes});
      return;
    }

    // A subsampled channel lands on every nth pixel, and is spread over the others afterwards.
    Imf::FrameBuffer frame;
    for (const ImageChannel& channel : layout.channels) {
      const Imf::Channel& stored = header.channels()[channel.name];
      frame.insert(channel.name,
                   Imf::Slice::Make(stored.type, rows + channel.offset, {layout.window.x, top}, layout.width(), count,
                                    channel.step * static_cast<std::size_t>(stored.xSampling),
                                    layout.row_bytes * static_cast<std::size_t>(stored.ySampling), stored.xSampling,
                                    stored.ySampling));
    }
    if (header.type() == Imf::TILEDIMAGE) {
      Imf::TiledInputPart tiles(*file_, source.part);
      const int tile_row = first_row / source.block_rows;
      tiles.setFrameBuffer(frame);
      tiles.readTiles(0, tiles.numXTiles(source.level_x) - 1, tile_row, tile_row, source.level_x, source.level_y);
    } else {
      Imf::InputPart lines(*file_, source.part);
      lines.setFrameBuffer(frame);
      lines.readPixels(top, top + count - 1);
    }
    for (const ImageChannel& channel : layout.channels) {
      spread(header.channels()[channel.name], channel, layout, static_cast<std::size_t>(count), rows);
    }
  }

  static void spread(const Imf::Channel& stored, const ImageChannel& channel, const ImageLayout& layout,
                     std::size_t count, std::uint8_t* rows) {
    const auto every_x = static_cast<std::size_t>(stored.xSampling);
    const auto every_y = static_cast<std::size_t>(stored.ySampling);
    if (every_x == 1 && every_y == 1) return;
    const auto at = [&](std::size_t x, std::size_t y) {
      return rows + y * layout.row_bytes + channel.offset + x * channel.step;
    };
    for (std::size_t y = 0; y < count; ++y) {
      for (std::size_t x = 0; x < static_cast<std::size_t>(layout.width()); ++x) {
        std::memmove(at(x, y), at(x - x % every_x, y - y % every_y), channel.step);
      }
    }
  }

  MemoryStream stream_;
  std::unique_ptr<Imf::MultiPartInputFile> file_;
  std::vector<Source> sources_;  // One for each of `parts`.
  PixelBuffer block_;
  ExrUnzipper unzipper_;
};

}  // namespace

std::unique_ptr<ImageDecoder> open_exr(std::string_view bytes) { return std::make_unique<ExrDecoder>(bytes); }

}  // namespace lux
