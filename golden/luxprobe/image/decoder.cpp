#include "luxprobe/image/decoder.h"

#include <algorithm>
#include <cstring>

#include "luxprobe/base/error.h"

namespace lux {
namespace {

bool is_transposed(Orientation orientation) { return orientation >= Orientation::left_top; }

std::size_t pixel_bytes_of(const ImageLayout& layout) { return layout.channels.front().step; }

ImageLayout upright_layout(const StoredPart& part) {
  ImageLayout layout = part.layout;
  if (!is_transposed(part.orientation)) return layout;
  layout.window = layout.display_window = {0, 0, layout.height(), layout.width()};
  layout.row_bytes = pixel_bytes_of(layout) * static_cast<std::size_t>(layout.width());
  if (layout.pixel_aspect) layout.pixel_aspect = 1 / *layout.pixel_aspect;
  return layout;
}

// Gathers row `y` of the upright picture.
void copy_upright_row(const StoredPart& part, const std::uint8_t* stored, int y, std::uint8_t* row) {
  using enum Orientation;
  const Orientation turn = part.orientation;
  const bool from_right = turn == top_right || turn == bottom_right || turn == right_top || turn == right_bottom;
  const bool from_bottom = turn == bottom_right || turn == bottom_left || turn == right_bottom || turn == left_bottom;

  const std::size_t pixel_bytes = pixel_bytes_of(part.layout);
  struct Axis {
    std::ptrdiff_t step;  // Bytes between stored pixels.
    int size;
  };
  Axis across{static_cast<std::ptrdiff_t>(pixel_bytes), part.layout.width()};
  Axis down{static_cast<std::ptrdiff_t>(part.layout.row_bytes), part.layout.height()};
  if (is_transposed(turn)) std::swap(across, down);

  const std::uint8_t* line = stored + down.step * (from_bottom ? down.size - 1 - y : y);
  if (!is_transposed(turn) && !from_right) {
    std::memcpy(row, line, part.layout.row_bytes);
    return;
  }
  for (int x = 0; x < across.size; ++x, row += pixel_bytes) {
    std::memcpy(row, line + across.step * (from_right ? across.size - 1 - x : x), pixel_bytes);
  }
}

class WholePartDecoder final : public ImageDecoder {
 public:
  explicit WholePartDecoder(std::vector<StoredPart> stored) : stored_(std::move(stored)) {
    for (const StoredPart& part : stored_) parts.push_back(upright_layout(part));
  }

  void read_rows(std::size_t part, int first_row, int count, std::uint8_t* rows) override {
    const StoredPart& stored = stored_[part];
    if (stored.orientation == Orientation::top_left && count == stored.layout.height()) return stored.decode(rows);
    if (first_row == 0) {
      pixels_ = PixelBuffer(stored.layout.bytes());
      stored.decode(pixels_.data());
    }
    for (int y = first_row; y < first_row + count; ++y, rows += parts[part].row_bytes) {
      copy_upright_row(stored, pixels_.data(), y, rows);
    }
  }

 private:
  std::vector<StoredPart> stored_;
  PixelBuffer pixels_;
};

}  // namespace

std::unique_ptr<ImageDecoder> whole_part_decoder(std::vector<StoredPart> parts) {
  return std::make_unique<WholePartDecoder>(std::move(parts));
}

std::unique_ptr<ImageDecoder> turned_upright(std::unique_ptr<ImageDecoder> decoder) {
  const std::vector<Orientation>& orientations = decoder->orientations;
  if (std::ranges::count(orientations, Orientation::top_left) == std::ssize(orientations)) return decoder;
  const std::shared_ptr<ImageDecoder> shared = std::move(decoder);
  std::vector<StoredPart> parts;
  for (std::size_t i = 0; i < orientations.size(); ++i) {
    const auto decode = [shared, i](std::uint8_t* rows) { shared->read_rows(i, 0, shared->parts[i].height(), rows); };
    parts.push_back({shared->parts[i], decode, orientations[i]});
  }
  return whole_part_decoder(std::move(parts));
}

std::string part_name(std::string_view noun, std::size_t index, std::size_t count) {
  return count > 1 ? fmt::format("{} {}", noun, index + 1) : "";
}

void require_supported_count(std::size_t parts) {
  if (parts > max_parts) fail("it is past the limit of {} images in a file; split it", max_parts);
}

void fail_truncated() { fail("it is truncated; write or copy it again"); }

void fail_damaged(std::string_view how) { fail("it is damaged ({}); write or copy it again", how); }

void fail_unsupported(std::string_view what) {
  fail("it is {}, which is not supported; convert it to PNG or EXR", what);
}

}  // namespace lux
