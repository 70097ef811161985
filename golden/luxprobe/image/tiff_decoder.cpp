// TIFF, a row of strips or tiles at a time. Each page and level is a part.
#include <tiff.h>

#include <algorithm>
#include <cstring>

#include "luxprobe/image/packed_pixels.h"
#include "luxprobe/image/tiff_page.h"

namespace lux {
namespace {

template <typename Number>
Number native_sample(const std::uint8_t* row, std::size_t index) {
  Number value;
  std::memcpy(&value, row + index * sizeof value, sizeof value);
  return value;
}

// `count` pixels of one channel, from one row of one block.
struct TiffRun {
  const std::uint8_t* stored;
  std::size_t first_sample;
  std::size_t count;
  std::uint8_t* output;
};

void unpack_tiff_channel(const TiffStorage& storage, const TiffChannel& source, const ImageChannel& target,
                         TiffRun run) {
  const auto write = [&](const auto& sample_at) {
    for (std::size_t x = 0; x < run.count; ++x) {
      const auto value = sample_at(run.first_sample + x * storage.samples);
      std::memcpy(run.output + target.offset + x * target.step, &value, sizeof value);
    }
  };
  const auto stored = [&](std::size_t i) -> std::uint32_t {
    return storage.bits == 16 ? native_sample<std::uint16_t>(run.stored, i)
                              : packed_sample(run.stored, i, storage.bits);
  };
  const auto code = [&](std::size_t i) -> std::uint16_t { return source.sample ? source.codes[stored(i)] : 0xFFFF; };

  if (storage.is_signed) {
    write([&](std::size_t i) {
      return static_cast<float>(storage.bits == 8 ? native_sample<std::int8_t>(run.stored, i)
                                                  : native_sample<std::int16_t>(run.stored, i));
    });
  } else if (!source.sample || !source.codes.empty()) {
    if (target.type == SampleType::code16) return write(code);
    write([&](std::size_t i) { return static_cast<std::uint8_t>(code(i)); });
  } else if (storage.bits == 8) {
    write([&](std::size_t i) { return run.stored[i]; });
  } else if (storage.bits == 16) {
    write([&](std::size_t i) { return native_sample<std::uint16_t>(run.stored, i); });
  } else {
    write([&](std::size_t i) { return native_sample<std::uint32_t>(run.stored, i); });
  }
}

// Whether the samples of a stored pixel are the first of our channels, as they are and in their order.
bool is_stored_as_read(const TiffPart& part) {
  if (part.storage.planes > 1 || part.storage.is_signed || part.storage.samples > part.channels.size()) return false;
  for (std::size_t i = 0; i < part.storage.samples; ++i) {
    if (part.channels[i].sample != i || !part.channels[i].codes.empty()) return false;
  }
  return true;
}

class TiffDecoder final : public ImageDecoder {
 public:
  explicit TiffDecoder(std::string_view bytes) : file_(bytes) {
    const char* texture_format = nullptr;
    const bool is_texture = file_.get(TIFFTAG_PIXAR_TEXTUREFORMAT, texture_format);  // Its pages are mip levels.
    const std::vector<std::uint64_t> directories = file_.directories();
    for (std::size_t page = 0; page < directories.size(); ++page) {
      std::string name = part_name("page", page, directories.size());
      for (TiffPart& part : read_tiff_page(file_, directories[page])) {
        part.layout.name = name;
        part.layout.reduced |= is_texture && page > 0;
        parts.push_back(part.layout);
        orientations.push_back(part.orientation);
        sources_.push_back(std::move(part));
        name += name.empty() ? "extra samples" : ", extra samples";
      }
    }
  }

  void read_rows(std::size_t part, int first_row, int count, std::uint8_t* rows) override {
    const TiffPart& source = sources_[part];
    const TiffStorage& storage = source.storage;
    if (first_row == 0) {
      file_.select(storage.directory);
      columns_ = (static_cast<std::size_t>(source.layout.width()) - 1) / storage.block_width + 1;
      blocks_ = PixelBuffer(storage.planes * columns_ * storage.block_height * storage.block_row_bytes());
    }
    for (int row = first_row; row < first_row + count; ++row, rows += source.layout.row_bytes) {
      const auto y = static_cast<std::size_t>(row);
      if (y % storage.block_height == 0) read_blocks(source, y);
      for (std::size_t column = 0; column < columns_; ++column) unpack(source, column, y % storage.block_height, rows);
    }
  }

 private:
  std::uint8_t* block_row(const TiffStorage& storage, std::size_t plane, std::size_t column, std::size_t row) const {
    return blocks_.data() + ((plane * columns_ + column) * storage.block_height + row) * storage.block_row_bytes();
  }

  // All those that start at row `y`. The last strip may be short, but a tile is whole.
  void read_blocks(const TiffPart& source, std::size_t y) {
    const TiffStorage& storage = source.storage;
    const auto height = static_cast<std::size_t>(source.layout.height());
    const std::size_t blocks_down = (height - 1) / storage.block_height + 1;
    const std::size_t rows = storage.tiled ? storage.block_height : std::min(storage.block_height, height - y);
    for (std::size_t plane = 0; plane < storage.planes; ++plane) {
      for (std::size_t column = 0; column < columns_; ++column) {
        const std::size_t index = (plane * blocks_down + y / storage.block_height) * columns_ + column;
        file_.read_block(static_cast<std::uint32_t>(index),
                         {block_row(storage, plane, column, 0), rows * storage.block_row_bytes()});
      }
    }
  }

  void unpack(const TiffPart& source, std::size_t column, std::size_t row, std::uint8_t* output_row) const {
    const TiffStorage& storage = source.storage;
    const std::size_t x = column * storage.block_width;
    const std::size_t count = std::min(storage.block_width, static_cast<std::size_t>(source.layout.width()) - x);
    const std::size_t step = source.layout.channels[0].step;
    std::uint8_t* output = output_row + x * step;
    if (is_stored_as_read(source)) {
      const std::uint8_t* stored = block_row(storage, 0, column, row);
      if (storage.samples == 3 && storage.bits == 8) return rgb8_to_rgba8(stored, count, output);
      if (storage.samples == source.channels.size())
        return static_cast<void>(std::memcpy(output, stored, count * step));
    }
    for (std::size_t i = 0; i < source.channels.size(); ++i) {
      const std::size_t sample = source.channels[i].sample.value_or(0);
      unpack_tiff_channel(
          storage, source.channels[i], source.layout.channels[i],
          {block_row(storage, sample / storage.samples, column, row), sample % storage.samples, count, output});
    }
  }

  TiffFile file_;
  std::vector<TiffPart> sources_;  // One for each of `parts`.
  std::size_t columns_ = 0;        // Of blocks.
  PixelBuffer blocks_;             // One row of them, in every plane.
};

}  // namespace

std::unique_ptr<ImageDecoder> open_tiff(std::string_view bytes) { return std::make_unique<TiffDecoder>(bytes); }

}  // namespace lux
