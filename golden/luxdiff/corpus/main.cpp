// Writes the images that ci/bench-luxdiff times. libpng and OpenEXR write them at their default settings, as a user's
// tools would, and not our own quick encoders.
#include <ImfRgbaFile.h>
#include <png.h>

#include <algorithm>
#include <cmath>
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

void save_png(const Path& file, const RgbImage& image, bool with_alpha, bool other_encoding = false) {
  std::vector<std::uint8_t> bytes;
  for (std::size_t i = 0; i < image.values.size(); ++i) {
    bytes.push_back(srgb_byte(image.values[i]));
    if (with_alpha && i % 3 == 2) bytes.push_back(255);
  }
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<unsigned>(image.width),
                .height = static_cast<unsigned>(image.height),
                .format = with_alpha ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
                .flags = other_encoding ? PNG_IMAGE_FLAG_FAST : 0U};
  if (png_image_write_to_file(&png, file.c_str(), 0, bytes.data(), 0, nullptr) == 0) {
    fail("cannot write {}: {}", file.string(), png.message);
  }
}

void save_exr(const Path& file, const RgbImage& image) {
  std::vector<Imf::Rgba> pixels;
  for (std::size_t i = 0; i < image.values.size(); i += 3) {
    pixels.emplace_back(image.values[i], image.values[i + 1], image.values[i + 2]);
  }
  Imf::RgbaOutputFile output(file.c_str(), Imf::Header(image.width, image.height));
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
  for (const char* name : {"exr_4k", "dir500/ref", "dir500/test"}) make_directories(folder / name);
  const std::function<void()> jobs[] = {
      [&] { write_set(folder / "render_4k", render(3840, 2160, 1), true); },
      [&] { write_set(folder / "render_1080", render(1920, 1080, 2), false); },
      [&] { write_set(folder / "render_256", render(256, 256, 6), true); },
      [&] { write_set(folder / "screen_4k", screenshot(3840, 2160, 3), true); },
      [&] { write_set(folder / "screen_1080", screenshot(1920, 1080, 4), false); },
      [&] {
        const RgbImage image = render(3840, 2160, 5);
        save_exr(folder / "exr_4k/ref.exr", image);
        save_exr(folder / "exr_4k/local.exr", with_local_change(image));
        save_exr(folder / "exr_4k/all.exr", changed_everywhere(image));
      },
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
