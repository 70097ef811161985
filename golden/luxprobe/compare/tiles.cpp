#include "luxprobe/compare/tiles.h"

#include <algorithm>
#include <cstring>

#include "luxprobe/compare/convolution.h"

namespace lux::diff {

bool Tile::images_are_equal() const {
  return std::memcmp(values.data(), &values[3 * plane_size], 3 * plane_size * sizeof(float)) == 0;
}

Tiles::Tiles(const WholePair& images, int margin, bool as_light)
    : images_(images),
      margin_(margin),
      reference_(images.pair.reference.color_reader(as_light)),
      test_(images.pair.test.color_reader(as_light)) {}

std::size_t Tiles::bands() const { return static_cast<std::size_t>((images_.pair.height() - 1) / tile_height) + 1; }

void Tiles::visit_band(std::size_t band, const std::function<void(Tile&)>& visit) const {
  const int y = static_cast<int>(band) * tile_height;
  Tile tile;
  for (int x = 0; x < images_.pair.width(); x += tile_width) {
    tile.box = {x, y, std::min(tile_width, images_.pair.width() - x), std::min(tile_height, images_.pair.height() - y)};
    const int rows = tile.box.height + 2 * margin_;
    tile.stride = padded(padded(static_cast<std::size_t>(tile.box.width)) + 2 * static_cast<std::size_t>(margin_));
    tile.plane_size = tile.stride * static_cast<std::size_t>(rows);
    tile.values.resize(6 * tile.plane_size);
    for (int row = 0; row < rows; ++row) load_row(tile, row);
    visit(tile);
  }
}

void Tiles::load_row(Tile& tile, int row) const {
  const int y = std::clamp(tile.box.y - margin_ + row, 0, images_.pair.height() - 1);
  const int x = std::max(tile.box.x - margin_, 0);
  const auto count =
      static_cast<std::size_t>(std::min(tile.box.x + tile.box.width + margin_, images_.pair.width()) - x);
  const auto lead = static_cast<std::size_t>(x - (tile.box.x - margin_));
  const auto planes = [&](std::size_t image) {
    const std::size_t offset = static_cast<std::size_t>(row) * tile.stride + lead;
    return std::array{tile.plane(image, 0) + offset, tile.plane(image, 1) + offset, tile.plane(image, 2) + offset};
  };
  const std::array reference = planes(0);
  const std::array test = planes(1);
  reference_(images_.rows.reference[y], x, count, reference);
  test_(images_.rows.test[y], x, count, test);

  if (!images_.left_out.empty()) {
    std::vector<std::uint8_t> flags(count);
    images_.left_out.flag(x, y, flags);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t c = 0; flags[i] != 0 && c < 3; ++c) test[c][i] = reference[c][i];
    }
  }
  for (float* first : {reference[0], reference[1], reference[2], test[0], test[1], test[2]}) {
    std::fill(first - lead, first, first[0]);
    std::fill(first + count, first - lead + tile.stride, first[count - 1]);
  }
}

}  // namespace lux::diff
