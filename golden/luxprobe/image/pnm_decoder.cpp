// PBM, PGM, PPM, PAM and PFM, by Netpbm's manual pages for them.
#include <algorithm>
#include <cmath>
#include <utility>

#include "luxprobe/image/big_endian.h"
#include "luxprobe/image/header_text.h"
#include "luxprobe/image/packed_pixels.h"

namespace lux {
namespace {

struct Pnm {
  char kind = 0;  // The letter after the P.
  int width = 0;
  int height = 0;
  std::size_t depth = 1;  // Samples a pixel: grey, grey and alpha, RGB or RGBA.
  std::uint32_t max = 1;
  double scale = 0;  // Of a PFM. It is negative if the floats are little-endian.
  std::string_view raster;

  bool is_text() const { return kind >= '1' && kind <= '3'; }
  bool is_bitmap() const { return kind == '1' || kind == '4'; }
  bool is_float() const { return kind == 'F' || kind == 'f'; }
  unsigned bits() const { return is_float() ? 32 : is_bitmap() ? 1 : max > 255 ? 16 : 8; }
  std::size_t row_bytes() const { return (static_cast<std::size_t>(width) * depth * bits() + 7) / 8; }
  std::size_t raster_bytes() const { return row_bytes() * static_cast<std::size_t>(height); }
};

// An editor may put one before a file that is text.
std::string_view after_byte_order_mark(std::string_view bytes) {
  return bytes.starts_with("\xEF\xBB\xBF") ? bytes.substr(3) : bytes;
}

template <typename Number>
Number take_pnm_number(std::string_view& rest, std::string_view what) {
  const std::string_view word = take_word(rest);
  if (word.empty()) fail_truncated();
  return parse_header_number<Number>(word, what);
}

void read_pam_header(std::string_view& rest, Pnm& pnm) {
  pnm.depth = pnm.max = 0;
  std::string_view tuple;
  for (std::string_view key = take_word(rest); key != "ENDHDR"; key = take_word(rest)) {
    if (key == "WIDTH") {
      pnm.width = take_pnm_number<int>(rest, key);
    } else if (key == "HEIGHT") {
      pnm.height = take_pnm_number<int>(rest, key);
    } else if (key == "DEPTH") {
      pnm.depth = take_pnm_number<std::size_t>(rest, key);
    } else if (key == "MAXVAL") {
      pnm.max = take_pnm_number<std::uint32_t>(rest, key);
    } else if (key == "TUPLTYPE") {
      std::string_view line = take_line(rest);
      tuple = take_word(line);
    } else {
      if (rest.empty()) fail_truncated();
      fail_damaged(fmt::format("its header has the unknown word '{}'", key.substr(0, 24)));
    }
  }
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));  // Its header ends with a whole line.
  const bool has_alpha = tuple.ends_with("_ALPHA");
  const std::string_view color = tuple.substr(0, tuple.size() - (has_alpha ? 6 : 0));
  const std::size_t colors = color == "RGB" ? 3 : color == "GRAYSCALE" || color == "BLACKANDWHITE" ? 1 : 0;
  const bool is_picture =
      tuple.empty() ? pnm.depth >= 1 && pnm.depth <= 4 : colors > 0 && pnm.depth == colors + (has_alpha ? 1 : 0);
  if (!is_picture)
    fail_unsupported(fmt::format("a PAM of depth {} and tuple type '{}'", pnm.depth, tuple.substr(0, 24)));
}

// One white-space character ends the header. CR LF is taken for one only if the file's size shows that it is.
void take_raster(std::string_view& rest, Pnm& pnm) {
  if (pnm.is_text()) {
    pnm.raster = std::exchange(rest, {});
    return;
  }
  if (rest.starts_with('#')) rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size()));
  const std::size_t size = pnm.raster_bytes();
  const bool two_characters = rest.starts_with("\r\n") && rest.size() > size + 1;
  if (two_characters && rest.size() != size + 2) fail_damaged("its line endings were converted, as if it were text");
  ByteReader input{rest};
  input.take(two_characters ? 2 : 1);
  pnm.raster = input.take(size);
  rest = input.rest;
}

Pnm take_pnm(std::string_view& rest) {
  Pnm pnm{take_word(rest)[1]};
  if (pnm.kind == '7') {
    read_pam_header(rest, pnm);
  } else {
    pnm.depth = pnm.kind == '3' || pnm.kind == '6' || pnm.kind == 'F' ? 3 : 1;
    pnm.width = take_pnm_number<int>(rest, "width");
    pnm.height = take_pnm_number<int>(rest, "height");
    if (pnm.is_float()) pnm.scale = take_pnm_number<double>(rest, "scale");
    if (!pnm.is_float() && !pnm.is_bitmap()) pnm.max = take_pnm_number<std::uint32_t>(rest, "maximum value");
  }
  require_supported_size(pnm.width, pnm.height);
  if (pnm.max < 1 || pnm.max > 65535) fail_damaged(fmt::format("its maximum value is {}, not 1 to 65535", pnm.max));
  if (pnm.is_float() && !std::isnormal(pnm.scale)) fail_damaged(fmt::format("its scale is {}", pnm.scale));
  take_raster(rest, pnm);
  return pnm;
}

void decode_pfm(const Pnm& pnm, std::uint8_t* rows) {
  for (std::size_t at = 0; at < pnm.raster.size(); at += 4) {
    const std::uint32_t bits = pnm.scale < 0 ? little_endian(pnm.raster, at, 4) : big_endian(pnm.raster, at, 4);
    std::memcpy(rows + at, &bits, sizeof bits);
  }
}

// The digits of a bitmap need no space between them.
std::uint32_t take_text_sample(std::string_view& text, const Pnm& pnm) {
  if (!pnm.is_bitmap()) return take_pnm_number<std::uint32_t>(text, "sample");
  skip_space(text);
  std::string_view digit = text.substr(0, 1);
  text.remove_prefix(digit.size());
  return take_pnm_number<std::uint32_t>(digit, "sample");
}

void decode_pnm(const Pnm& pnm, std::uint8_t* rows) {
  const auto width = static_cast<std::size_t>(pnm.width);
  const auto height = static_cast<std::size_t>(pnm.height);
  const auto* binary = reinterpret_cast<const std::uint8_t*>(pnm.raster.data());
  if (pnm.kind == '6' && pnm.max == 255) return rgb8_to_rgba8(binary, width * height, rows);

  std::string_view text = pnm.raster;
  const SampleType type = code_type_for(pnm.max);
  for (std::size_t y = 0; y < height; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      std::array<std::uint32_t, 4> pixel{};
      for (std::size_t c = 0; c < pnm.depth; ++c) {
        pixel[c] = pnm.is_text() ? take_text_sample(text, pnm)
                                 : packed_sample(binary + y * pnm.row_bytes(), x * pnm.depth + c, pnm.bits());
        if (pixel[c] > pnm.max) fail_damaged(fmt::format("it holds {}, above its maximum of {}", pixel[c], pnm.max));
      }
      if (pnm.is_bitmap()) pixel[0] = 1 - pixel[0];  // 1 is ink.
      for (std::size_t c = 0; c < 3; ++c) rows = store_code(pixel[pnm.depth < 3 ? 0 : c], pnm.max, type, rows);
      rows = store_code(pnm.depth % 2 == 0 ? pixel[pnm.depth - 1] : pnm.max, pnm.max, type, rows);
    }
  }
  if (pnm.is_text() && !take_word(text).empty()) fail_damaged("it holds more pixels than its size says");
}

StoredPart pnm_part(const Pnm& pnm) {
  if (!pnm.is_float()) {
    return {interleaved_layout(pnm.width, pnm.height, code_type_for(pnm.max)), std::bind_front(decode_pnm, pnm)};
  }
  ImageLayout layout = interleaved_layout(pnm.width, pnm.height, SampleType::float32, pnm.depth);
  if (pnm.depth == 1) layout.channels[0].name = "Y";
  if (std::abs(pnm.scale) != 1) layout.tags.white_luminance = std::abs(pnm.scale);  // It is the samples' unit.
  return {layout, std::bind_front(decode_pfm, pnm), Orientation::bottom_left};
}

}  // namespace

bool starts_as_pnm(std::string_view bytes) {
  std::string_view rest = after_byte_order_mark(bytes);
  if (!rest.starts_with('P')) return false;
  const std::string_view magic = take_word(rest);
  const std::string_view first = take_word(rest);
  if (magic.size() != 2 || first.empty()) return false;
  if (magic[1] == '7') return std::string_view("WIDTH HEIGHT DEPTH MAXVAL TUPLTYPE").find(first) != std::string::npos;
  const auto is_whole = [](std::string_view word) { return word.find_first_not_of("0123456789") == std::string::npos; };
  return std::string_view("123456Ff").find(magic[1]) != std::string::npos && is_whole(first) &&
         is_whole(take_word(rest));
}

std::unique_ptr<ImageDecoder> open_pnm(std::string_view bytes) {
  std::vector<StoredPart> parts;
  for (std::string_view rest = bytes; !rest.empty();) {
    if (!starts_as_pnm(rest)) fail_damaged("it holds more pixels than its size says");
    rest = after_byte_order_mark(rest);
    parts.push_back(pnm_part(take_pnm(rest)));
    require_supported_count(parts.size());
    rest.remove_prefix(std::min(rest.find_first_not_of(header_space), rest.size()));
  }
  for (std::size_t i = 0; i < parts.size(); ++i) parts[i].layout.name = part_name("page", i, parts.size());
  return whole_part_decoder(std::move(parts));
}

}  // namespace lux
