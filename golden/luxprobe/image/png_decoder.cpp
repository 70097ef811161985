// A PNG reader of our own, because decoding is nearly all of a comparison's time and general libraries take three
// times as long. It inflates a few rows at a time, which stay in the cache while they are unfiltered.
#include <algorithm>
#include <cstring>

#include "luxprobe/image/decoder.h"
#include "luxprobe/image/inflater.h"
#include "luxprobe/image/png_chunks.h"
#include "luxprobe/image/png_expand.h"
#include "luxprobe/image/png_filter.h"

namespace lux {
namespace {

class PngDecoder final : public ImageDecoder {
 public:
  explicit PngDecoder(std::string_view bytes) : parser_(bytes), header_(parser_.header()) {
    const SampleType type = header_.depth == 16 ? SampleType::code16 : SampleType::code8;
    ImageLayout& layout = parts.emplace_back(interleaved_layout(header_.width, header_.height, type));
    layout.tags = header_.tags;
    layout.animated = header_.animated;
    layout.pixel_aspect = header_.pixel_aspect;
    orientations.push_back(header_.orientation);
    // Here rather than in the thread that reads, whose heap is new and would fault in every page.
    joined_.reserve(std::min(2 * enough_bytes, bytes.size()));
    if (!header_.interlaced) start_pass(static_cast<std::size_t>(header_.width));
  }

  void read_rows(std::size_t /*part*/, int first_row, int count, std::uint8_t* rows) override {
    const std::size_t row_bytes = parts[0].row_bytes;
    if (header_.interlaced) {
      if (first_row == 0) read_interlaced();
      std::memcpy(rows, whole_.data() + static_cast<std::size_t>(first_row) * row_bytes,
                  static_cast<std::size_t>(count) * row_bytes);
    } else {
      read_pass_rows(static_cast<std::size_t>(count), rows);
    }
    if (first_row + count == header_.height) finish();
  }

  bool check_without_decoding() override {
    parser_.finish();
    return true;
  }

 private:
  static constexpr std::size_t enough_bytes = std::size_t{64} << 10;  // Of input, for one call of ISA-L.

  std::size_t rgba_bytes() const { return parts[0].channels[0].step; }
  bool is_rgba8() const { return header_.color_type == png::ColorType::rgba && header_.depth == 8; }

  // ISA-L moves its 32 KiB window at each call, so the 8 KiB chunks that libpng writes are joined first.
  std::string_view next_input() {
    joined_.clear();
    while (joined_.size() < enough_bytes) {
      const auto data = parser_.next_data();
      if (!data) break;
      if (joined_.empty() && data->size() >= enough_bytes / 2) return *data;
      joined_ += *data;
    }
    if (joined_.empty()) fail_truncated();
    return joined_;
  }

  // Fills as much of `output` as the stream has left.
  std::size_t inflate(std::span<std::uint8_t> output) {
    std::size_t done = inflater_.drain(output);
    while (done < output.size() && !inflater_.finished()) {
      inflater_.feed(next_input());
      done += inflater_.drain(output.subspan(done));
    }
    return done;
  }

  void start_pass(std::size_t width) {
    constexpr std::size_t batch_bytes = std::size_t{256} << 10;  // Repays ISA-L's window, and fits the second cache.
    pass_width_ = width;
    const std::size_t size = header_.row_bytes(width);
    batch_rows_ = std::clamp<std::size_t>(batch_bytes / size, 1, static_cast<std::size_t>(header_.height));
    filtered_ = PixelBuffer(batch_rows_ * (size + 1) + png::row_padding);
    if (!is_rgba8()) unfiltered_ = PixelBuffer(batch_rows_ * (size + png::row_padding));
    above_.assign(size + png::row_padding, 0);
  }

  void read_pass_rows(std::size_t count, std::uint8_t* rgba) {
    const std::size_t size = header_.row_bytes(pass_width_);
    const std::size_t stride = is_rgba8() ? size : size + png::row_padding;
    while (count > 0) {
      const std::size_t batch = std::min(batch_rows_, count);
      if (inflate({filtered_.data(), batch * (size + 1)}) < batch * (size + 1)) fail_truncated();
      std::uint8_t* const rows = is_rgba8() ? rgba : unfiltered_.data();
      if (!png::unfilter_rows({filtered_.data(), above_.data(), rows, size, stride}, batch, header_.row_bytes(1))) {
        fail_damaged("a row has an unknown filter");
      }
      std::memcpy(above_.data(), rows + (batch - 1) * stride, size);
      for (std::size_t y = 0; y < batch; ++y, rgba += pass_width_ * rgba_bytes()) {
        if (!is_rgba8()) png::expand_row(header_, rows + y * stride, pass_width_, rgba);
      }
      count -= batch;
    }
  }

  // Adam7 spreads each row over several passes, so the whole image is decoded at once.
  void read_interlaced() {
    struct Pass {
      std::size_t x, y, step_x, step_y;
    };
    constexpr Pass passes[] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                               {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    const auto width = static_cast<std::size_t>(header_.width);
    const auto height = static_cast<std::size_t>(header_.height);
    const std::size_t pixel = rgba_bytes();
    whole_ = PixelBuffer(parts[0].bytes());
    const PixelBuffer row(parts[0].row_bytes);
    for (const Pass& pass : passes) {
      if (pass.x >= width) continue;
      start_pass((width - pass.x + pass.step_x - 1) / pass.step_x);
      for (std::size_t y = pass.y; y < height; y += pass.step_y) {
        read_pass_rows(1, row.data());
        for (std::size_t i = 0; i < pass_width_; ++i) {
          std::memcpy(whole_.data() + (y * width + pass.x + i * pass.step_x) * pixel, row.data() + i * pixel, pixel);
        }
      }
    }
  }

  // Asking for one byte more makes the inflater reach the checksum.
  void finish() {
    std::uint8_t extra = 0;
    if (inflate({&extra, 1}) != 0) fail_damaged("it holds more pixels than its size says");
    parser_.finish();
  }

  png::Parser parser_;
  const png::Header& header_;
  std::string joined_;
  Inflater inflater_;
  std::size_t pass_width_ = 0;
  std::size_t batch_rows_ = 0;
  PixelBuffer filtered_;
  PixelBuffer unfiltered_;  // Unless the rows are RGBA already, and go straight to the caller.
  std::vector<std::uint8_t> above_;
  PixelBuffer whole_;
};

}  // namespace

std::unique_ptr<ImageDecoder> open_png(std::string_view bytes) { return std::make_unique<PngDecoder>(bytes); }

}  // namespace lux
