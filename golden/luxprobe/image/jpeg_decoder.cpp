// JPEG through libjpeg-turbo. The further pictures of a multi-picture file, such as a gain map, are parts.
#include <cstdio>  // jpeglib.h needs it first.
//
#include <jerror.h>
#include <jpeglib.h>

#include <algorithm>
#include <csetjmp>
#include <cstdlib>

#include "luxprobe/image/exif.h"
#include "luxprobe/image/icc_profile.h"
#include "luxprobe/image/on_demand.h"
#include "luxprobe/image/packed_pixels.h"

namespace lux {
namespace {

struct Libjpeg {
  LUX_ON_DEMAND(LUX_JPEG_LIBRARY, jpeg_CreateDecompress);
  LUX_ON_DEMAND(LUX_JPEG_LIBRARY, jpeg_destroy_decompress);
  LUX_ON_DEMAND(LUX_JPEG_LIBRARY, jpeg_finish_decompress);
  LUX_ON_DEMAND(LUX_JPEG_LIBRARY, jpeg_mem_src);
  LUX_ON_DEMAND(LUX_JPEG_LIBRARY, jpeg_read_header);
  LUX_ON_DEMAND(LUX_JPEG_LIBRARY, jpeg_read_icc_profile);
  LUX_ON_DEMAND(LUX_JPEG_LIBRARY, jpeg_read_scanlines);
  LUX_ON_DEMAND(LUX_JPEG_LIBRARY, jpeg_save_markers);
  LUX_ON_DEMAND(LUX_JPEG_LIBRARY, jpeg_start_decompress);
  LUX_ON_DEMAND(LUX_JPEG_LIBRARY, jpeg_std_error);
};

const Libjpeg& libjpeg() {
  static const Libjpeg functions;
  return functions;
}

// One picture, read once.
class JpegPicture {
 public:
  explicit JpegPicture(std::string_view bytes) : bytes_(bytes) {
    jpeg_decompress_struct& info = state_.info;
    info.err = libjpeg().jpeg_std_error(&errors_);
    errors_.error_exit = leave;
    errors_.emit_message = leave_if_pixels_are_lost;
    info.client_data = this;
    guarded([&] {
      libjpeg().jpeg_CreateDecompress(&info, JPEG_LIB_VERSION, sizeof info);
      libjpeg().jpeg_mem_src(&info, reinterpret_cast<const unsigned char*>(bytes.data()),
                             static_cast<std::uint32_t>(bytes.size()));
      for (const int marker : {JPEG_APP0 + 1, JPEG_APP0 + 2}) libjpeg().jpeg_save_markers(&info, marker, 0xFFFF);
      libjpeg().jpeg_read_header(&info, TRUE);
    });
    info.progress = &progress_;
  }

  ImageLayout layout() {
    jpeg_decompress_struct& info = state_.info;
    require_supported_size(info.image_width, info.image_height);
    if (info.jpeg_color_space == JCS_UNKNOWN) {
      fail_unsupported(fmt::format("a JPEG of {} components", info.num_components));
    }
    ImageLayout layout =
        interleaved_layout(static_cast<int>(info.image_width), static_cast<int>(info.image_height), SampleType::code8);
    // A short file must not claim the memory of a huge image. Huffman coding spends at least a bit on a block.
    constexpr std::size_t most_pixels_a_byte = 1024;
    if (info.arith_code == FALSE && layout.pixels() / most_pixels_a_byte > bytes_.size()) fail_truncated();
    if (info.saw_JFIF_marker != FALSE) layout.pixel_aspect = aspect_of_density(info.X_density, info.Y_density);

    JOCTET* profile = nullptr;
    unsigned size = 0;
    guarded([&] { libjpeg().jpeg_read_icc_profile(&info, &profile, &size); });
    const std::unique_ptr<void, void (*)(void*)> owner(profile, std::free);
    if (profile != nullptr) layout.tags.space = color_space_of({reinterpret_cast<const char*>(profile), size});
    return layout;
  }

  // What follows the label in the first application segment that starts with it.
  std::string_view segment(std::string_view label) const {
    for (const jpeg_marker_struct* marker = state_.info.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (data.starts_with(label)) return data.substr(label.size());
    }
    return {};
  }

  void read_rows(int count, std::uint8_t* rows) {
    jpeg_decompress_struct& info = state_.info;
    const bool has_inks = info.num_components == 4;
    const std::size_t row_bytes = std::size_t{4} * info.image_width;
    guarded([&] {
      if (info.output_scanline == 0) {
        info.out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
        libjpeg().jpeg_start_decompress(&info);
      }
      for (JSAMPROW row = rows; row < rows + static_cast<std::size_t>(count) * row_bytes; row += row_bytes) {
        libjpeg().jpeg_read_scanlines(&info, &row, 1);
      }
      if (info.output_scanline == info.output_height) libjpeg().jpeg_finish_decompress(&info);
    });
    // Adobe's convention, which all writers follow, stores how much light each ink leaves.
    for (std::uint8_t* pixel = rows; has_inks && pixel < rows + static_cast<std::size_t>(count) * row_bytes;
         pixel += 4) {
      for (std::size_t c = 0; c < 3; ++c) pixel[c] = static_cast<std::uint8_t>((pixel[c] * pixel[3] + 127) / 255);
      pixel[3] = 255;
    }
  }

 private:
  // Each scan of a progressive file passes over the whole image, and real ones have about ten.
  static constexpr int max_scans = 500;

  [[noreturn]] static void leave(j_common_ptr info) {
    std::longjmp(static_cast<JpegPicture*>(info->client_data)->way_out_, 1);
  }

  // libjpeg only warns of corrupt or missing data, and makes up grey for it.
  static void leave_if_pixels_are_lost(j_common_ptr info, int level) {
    const int code = info->err->msg_code;
    if (level < 0 && code != JWRN_JFIF_MAJOR && code != JWRN_NOT_SEQUENTIAL && code != JWRN_EXTRANEOUS_DATA)
      leave(info);
  }

  static void leave_past_max_scans(j_common_ptr info) {
    if (reinterpret_cast<j_decompress_ptr>(info)->input_scan_number > max_scans) leave(info);
  }

  // libjpeg leaves `calls` by longjmp, so that must hold nothing with a destructor.
  template <typename Calls>
  void guarded(const Calls& calls) {
    if (setjmp(way_out_) == 0) return calls();
    if (state_.info.input_scan_number > max_scans) fail("it is past the limit of {} scans; save it again", max_scans);
    if (errors_.msg_code == JWRN_JPEG_EOF) fail_truncated();
    if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (errors_.msg_code == JERR_BAD_PRECISION) fail_unsupported("a JPEG of more than 8 bits");
    if (errors_.msg_code == JERR_SOF_UNSUPPORTED) fail_unsupported("a lossless or hierarchical JPEG");
    std::array<char, JMSG_LENGTH_MAX> message{};
    errors_.format_message(reinterpret_cast<j_common_ptr>(&state_.info), message.data());
    fail_damaged(message.data());
  }

  struct State {
    State() = default;
    State(const State&) = delete;
    ~State() { destroy(&info); }

    void (*destroy)(j_decompress_ptr) = libjpeg().jpeg_destroy_decompress;
    jpeg_decompress_struct info{};
  };

  std::string_view bytes_;
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{leave_past_max_scans};
  std::jmp_buf way_out_{};
  State state_;
};

// What a gain map's codes mean is stated beside them, in Adobe's XMP or by ISO 21496-1. Empty for another picture.
std::string gain_map_name(const JpegPicture& picture) {
  const std::string_view xmp = picture.segment("http://ns.adobe.com/xap/1.0/");
  std::string parameters(picture.segment("urn:iso:std:iso:ts:21496:-1"));
  if (xmp.find("hdr-gain-map") != std::string_view::npos) parameters += xmp;
  return parameters.empty() ? "" : name_by_content("gain map", parameters);
}

class JpegDecoder final : public ImageDecoder {
 public:
  explicit JpegDecoder(std::string_view bytes) : pictures_{bytes} {
    const JpegPicture first(bytes);
    const std::string_view index = first.segment({"MPF\0", 4});
    const std::size_t index_start = bytes.find(index);
    for (const std::size_t offset : further_picture_offsets(index)) {
      // An editor may drop the pictures and keep their index.
      const std::string_view picture = bytes.substr(std::min(index_start + offset, bytes.size()));
      if (picture.starts_with("\xFF\xD8\xFF")) pictures_.push_back(picture);
    }
    for (std::size_t i = 0; i < pictures_.size(); ++i) {
      JpegPicture picture(pictures_[i]);
      parts.push_back(picture.layout());
      parts[i].name = part_name("picture", i, pictures_.size());
      parts[i].reduced = parts[i].pixels() < parts[0].pixels();
      if (i > 0) parts[i].tags.space += gain_map_name(picture);
      orientations.push_back(exif_orientation(picture.segment(exif_label)));
    }
  }

  void read_rows(std::size_t part, int first_row, int count, std::uint8_t* rows) override {
    if (first_row == 0) current_.emplace(pictures_[part]);
    current_->read_rows(count, rows);
  }

 private:
  std::vector<std::string_view> pictures_;
  std::optional<JpegPicture> current_;
};

}  // namespace

std::unique_ptr<ImageDecoder> open_jpeg(std::string_view bytes) { return std::make_unique<JpegDecoder>(bytes); }

}  // namespace lux
