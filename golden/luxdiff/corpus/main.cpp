// Writes the images that ci/bench-luxdiff times. Each format's own library writes them at its usual settings, as a
// user's tools would, and not our own quick encoders.
#include <ImfRgbaFile.h>
#include <png.h>
#include <tiffio.h>
#include <webp/encode.h>

#include <algorithm>
#include <functional>
#include <random>

#include "luxprobe/base/command_line.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/image/color.h"
#include "luxprobe/image/rgb_image.h"

namespace lux {
namespace {

template <typename Shade>
RgbImage paint(int width, int height, const Shade& shade) {
  RgbImage image{width, height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      for (const double value : shade(x, y)) image.values.push_back(static_cast<float>(value));
    }
  }
  return image;
}

// A tiled wall under three lamps, with the noise of a path tracer.
RgbImage render(int width, int height, unsigned seed) {
  std::minstd_rand random(seed + 1);
  std::uniform_real_distribution<double> noise(0.96, 1.04);
  return paint(width, height, [&](int x, int y) {
    const double u = 1.0 * x / height;
    const double v = 1.0 * y / height;
    const double albedo = (static_cast<int>(9 * u + v) + static_cast<int>(9 * v)) % 2 == 0 ? 0.7 : 0.3;
    const auto lamp = [&](double place) {
      return albedo * noise(random) / (1 + 4 * (u - place) * (u - place) + 3 * v * v);
    };
    return std::array{lamp(0.3), lamp(0.8), lamp(1.4)};
  });
}

// Flat panels with lines of something like text.
RgbImage screenshot(int width, int height, unsigned seed) {
  const auto hash = [seed](int a, int b) { return (static_cast<unsigned>(a * 7919 + b) + seed) * 2654435761U >> 20; };
  return paint(width, height, [&](int x, int y) {
    const double panel = 0.6 + 0.05 * (hash(x / 420, y / 260) % 8);
    const bool in_text =
        y % 24 < 11 && x % 8 < 6 && static_cast<unsigned>(x) < hash(y / 24, 1) * static_cast<unsigned>(width) / 4096;
    const auto letter = static_cast<int>(hash(x / 8, y / 24) % 40);
    const double ink = in_text ? std::max(hash(letter, y % 24 * 8 + x % 8) % 8 / 3.0 - 1.4, 0.0) : 0;
    return std::array{panel * (1 - ink), panel * (1 - ink), (panel + 0.05) * (1 - ink)};
  });
}

RgbImage with_local_change(RgbImage image) {
  for (std::ptrdiff_t y = image.height / 3; y < image.height / 3 + 24; ++y) {
    std::fill_n(image.values.begin() + 3 * (y * image.width + image.width / 3), 3 * 24, 0.0F);
  }
  return image;
}

RgbImage changed_everywhere(RgbImage image) {
  for (float& value : image.values) value = 0.6F * value + 0.02F;
  return image;
}

std::vector<std::uint8_t> srgb_bytes(const RgbImage& image, bool with_alpha) {
  std::vector<std::uint8_t> bytes;
  for (std::size_t i = 0; i < image.values.size(); ++i) {
    bytes.push_back(srgb_byte(image.values[i]));
    if (with_alpha && i % 3 == 2) bytes.push_back(255);
  }
  return bytes;
}

void save_png(const Path& file, const RgbImage& image, bool with_alpha, bool other_encoding = false) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<unsigned>(image.width),
                .height = static_cast<unsigned>(image.height),
                .format = with_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
                .flags = other_encoding ? PNG_IMAGE_FLAG_FAST : 0U};
  if (png_image_write_to_file(&png, file.string().c_str(), 0, srgb_bytes(image, with_alpha).data(), 0, nullptr) == 0) {
    fail("cannot write {}: {}", file.string(), png.message);
  }
}

// Lossless, as Playwright's goldens are, or else at cwebp's default quality.
void save_webp(const Path& file, const RgbImage& image, bool lossless) {
  const std::vector<std::uint8_t> rgb = srgb_bytes(image, false);
  std::uint8_t* bytes = nullptr;
  const std::size_t size = lossless
                               ? WebPEncodeLosslessRGB(rgb.data(), image.width, image.height, 3 * image.width, &bytes)
                               : WebPEncodeRGB(rgb.data(), image.width, image.height, 3 * image.width, 75, &bytes);
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, WebPFree);
  if (size == 0) fail("cannot encode {}", file.string());
  write_file(file, {reinterpret_cast<const char*>(bytes), size});
}

void save_tiff(const Path& file, const RgbImage& image, int compression) {
  const std::unique_ptr<TIFF, void (*)(TIFF*)> owner(TIFFOpen(file.string().c_str(), "w"), TIFFClose);
  TIFF* tiff = owner.get();
  if (tiff == nullptr) fail("cannot write {}", file.string());
  TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, image.width);
  TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, image.height);
  TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 3);
  TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
  TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
  TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField(tiff, TIFFTAG_COMPRESSION, compression);
  if (compression != COMPRESSION_NONE) TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
  TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 32);  // As OpenImageIO writes them.
  std::vector<std::uint8_t> rgb = srgb_bytes(image, false);
  for (int y = 0; y < image.height; ++y) {
    if (TIFFWriteScanline(tiff, rgb.data() + std::ptrdiff_t{3} * y * image.width, static_cast<unsigned>(y)) < 0) {
      fail("cannot write {}", file.string());
    }
  }
}

void save_exr(const Path& file, const RgbImage& image) {
  std::vector<Imf::Rgba> pixels;
  for (std::size_t i = 0; i < image.values.size(); i += 3) {
    pixels.emplace_back(image.values[i], image.values[i + 1], image.values[i + 2]);
  }
  Imf::RgbaOutputFile output(file.string().c_str(), Imf::Header(image.width, image.height));
  output.setFrameBuffer(pixels.data(), 1, static_cast<std::size_t>(image.width));
  output.writePixels(image.height);
}

void write_set(const Path& folder, const RgbImage& image, bool with_alpha) {
  make_directories(folder);
  save_png(folder / "ref.png", image, with_alpha);
  copy_file(folder / "ref.png", folder / "same.png", std::filesystem::copy_options::overwrite_existing);
  save_png(folder / "reenc.png", image, with_alpha, true);
  save_png(folder / "local.png", with_local_change(image), with_alpha);
  save_png(folder / "all.png", changed_everywhere(image), with_alpha);
}

using Save = std::function<void(const Path&, const RgbImage&)>;

void write_changes(const Path& folder, const std::string& extension, const RgbImage& image, const Save& save) {
  make_directories(folder);
  save(folder / ("ref" + extension), image);
  save(folder / ("local" + extension), with_local_change(image));
  save(folder / ("all" + extension), changed_everywhere(image));
}

void write_webp_and_tiff(const Path& folder, const std::string& name, const RgbImage& image) {
  using namespace std::placeholders;
  write_changes(folder / (name + "_lossless"), ".webp", image, std::bind(save_webp, _1, _2, true));
  write_changes(folder / (name + "_lossy"), ".webp", image, std::bind(save_webp, _1, _2, false));
  write_changes(folder / (name + "_plain"), ".tiff", image, std::bind(save_tiff, _1, _2, COMPRESSION_NONE));
  write_changes(folder / (name + "_lzw"), ".tiff", image, std::bind(save_tiff, _1, _2, COMPRESSION_LZW));
  write_changes(folder / (name + "_zip"), ".tiff", image, std::bind(save_tiff, _1, _2, COMPRESSION_ADOBE_DEFLATE));
}

// Each image has a rule of its own, as a tool that tunes tolerances would write them.
void write_ruled_folders(const Path& folder, int count) {
  for (const char* side : {"ref", "test"}) make_directories(folder / side);
  std::string rules = "format = 1\n";
  for (int i = 0; i < count; ++i) {
    const std::string name = fmt::format("shot_{:05}.png", i);
    for (const char* side : {"ref", "test"})
      save_png(folder / side / name, render(8, 8, static_cast<unsigned>(i)), true);
    rules += fmt::format("\n[[rule]]\nmatch = \"{}\"\nabs = \"{}/255\"\n", name, i % 5);
  }
  write_file(folder / "ref/luxdiff.toml", rules);
}

// As in a day's run of a suite, most of the pairs are the same bytes.
void write_small_pair(const Path& folder, unsigned index) {
  const RgbImage image = render(256, 256, index);
  const std::string name = fmt::format("{:03}.png", index);
  save_png(folder / "ref" / name, image, true);
  const RgbImage test = index % 50 == 0   ? changed_everywhere(image)
                        : index % 10 == 0 ? with_local_change(image)
                                          : image;
  save_png(folder / "test" / name, test, true, index % 10 == 1);
}

int write_corpus(const Path& folder) {
  for (const char* name : {"dir500/ref", "dir500/test"}) make_directories(folder / name);
  const std::function<void()> jobs[] = {
      [&] { write_set(folder / "render_4k", render(3840, 2160, 1), true); },
      [&] { write_set(folder / "render_1080", render(1920, 1080, 2), false); },
      [&] { write_set(folder / "render_256", render(256, 256, 6), true); },
      [&] { write_set(folder / "screen_4k", screenshot(3840, 2160, 3), true); },
      [&] { write_set(folder / "screen_1080", screenshot(1920, 1080, 4), false); },
      [&] { write_changes(folder / "exr_4k", ".exr", render(3840, 2160, 5), save_exr); },
      [&] { write_webp_and_tiff(folder, "render_1080", render(1920, 1080, 2)); },
      [&] { write_webp_and_tiff(folder, "screen_1080", screenshot(1920, 1080, 4)); },
      [&] { write_ruled_folders(folder / "rules/2000", 2000); },
      [&] { write_ruled_folders(folder / "rules/20000", 20000); },
      [&] { parallel_for(500, [&](std::size_t i) { write_small_pair(folder / "dir500", static_cast<unsigned>(i)); }); },
  };
  parallel_for(std::size(jobs), [&](std::size_t i) { jobs[i](); });
  return exit_holds;
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  const lux::Program program{"luxdiff_corpus", "Writes the images that ci/bench-luxdiff times.",
                             "luxdiff_corpus corpus"};
  return lux::run_program(program, argc, argv, [](lux::Command command) {
    auto& folder = command.options<lux::Path>();
    command.add("OUT_DIR", folder, "Where to write them").required();
    command.action([&] { return lux::write_corpus(folder); });
  });
}
