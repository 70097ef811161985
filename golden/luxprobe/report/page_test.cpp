// Writes reports that hold what once misled a reader, and has browser_tests/ read them in Chromium and in Firefox.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <bit>
#include <limits>

#include "luxprobe/base/process.h"
#include "luxprobe/image/write.h"
#include "luxprobe/report/reports.h"
#include "luxprobe/testing/testing.h"

namespace lux {
namespace {

constexpr const char* markup = "z</script><b>bold</b><!--&amp;\"'#?";

// 8 x 8 and grey.
RgbImage image_by(const std::function<float(int x, int y)>& value) {
  RgbImage image{8, 8};
  for (int pixel = 0; pixel < 64; ++pixel) image.values.insert(image.values.end(), 3, value(pixel % 8, pixel / 8));
  return image;
}

RgbImage flat(float value) {
  return image_by([&](int, int) { return value; });
}

std::string one_pixel_png(std::uint8_t alpha) {
  return encode_png(1, 1, 4, std::array<std::uint8_t, 4>{10, 20, 30, alpha});
}

ImageFiles stored(const Path& folder, const std::string& name, const RgbImage& image) {
  make_directories(folder);
  write_exr(folder / name, image);
  return {.values = name};
}

ProbeResult failing_wall(const Path& folder) {
  RgbImage rendered = flat(50);
  const auto red = [&](std::size_t x, std::size_t y) -> float& { return rendered.values[3 * (8 * y + x)]; };
  red(5, 6) = 123456.79F;
  red(4, 6) = 1.5e-20F;
  red(0, 7) = std::numeric_limits<float>::quiet_NaN();
  return {.name = "wall",
          .command = "luxprobe run --shader replay/shader.spv wall",
          .checks = {{"lit pixels", Status::pass, 1600, 1500, 1500, Relation::above},
                     {"fine", Status::pass, 1.1, 1, 1},
                     {.name = "albedo",
                      .status = Status::pass,
                      .measured = 1.0025,
                      .limit = 1.01,
                      .relation = Relation::below,
                      .ideal = 1},
                     {"slightly off", Status::fail, 1.25, 0, 1},
                     {.name = "evenness",
                      .measured = 0.75,
                      .expected = 0.5,
                      .limit = 0.125,
                      .worst_pixel = WorstPixel{"wall", 5, 6},
                      .worst_case = "{}",
                      .subject = "rect highlights",
                      .cause = "too bright"}},
          .frames = {{"wall", 8, 8, 0.01, stored(folder, "wall #1.exr", rendered), stored(folder, "25.exr", flat(25))}},
          .plots = {{"falloff", "m", "nits", {1, 2, 3}, {9, 4, 1}, {9, 4, 2}}},
          .shader = "my lights.glsl",
          .rerun_command = "luxprobe run --shader 'my lights.glsl' -D A=1 wall"};
}

// A ramp, whose top half was judged at the middle of each 4 x 4 block.
ProbeResult passing_on_a_grid(const Path& folder) {
  const auto ramp = [](int x, int /*y*/) { return static_cast<float>(x + 1); };
  const auto reference = [&](int x, int y) { return y < 4 ? ramp(x / 4 * 4 + 2, y) : 0; };
  return {.name = "grid",
          .status = Status::pass,
          .frames = {{.name = "ramp",
                      .width = 8,
                      .height = 8,
                      .rendered = stored(folder, "ramp.exr", image_by(ramp)),
                      .reference = stored(folder, "ramp.reference.exr", image_by(reference)),
                      .error = stored(folder, "ramp.error.exr", image_by([](int, int y) { return y < 4 ? 1e-3F : 0; })),
                      .reference_stride = 4}}};
}

void write_run(const Path& folder) {
  RunResult run{.probes = {passing_on_a_grid(folder), failing_wall(folder)}};
  write_file(folder / "codes.png", one_pixel_png(0));
  for (int i = 0; i < 200; ++i) {
    run.probes.push_back({.name = fmt::format("passing_{}", i), .status = Status::pass});
    run.probes.back().frames = {{.name = "frame", .width = 1, .height = 1, .rendered = {.picture = "codes.png"}}};
  }
  for (const char* name : {"lost", "lost_too"}) run.probes.push_back({.name = name, .status = Status::crash});

  const FrameResult samples{"samples", 8, 8, 0.01, stored(folder, "25.exr", flat(25))};
  FrameResult render{"render", 400, 400, 1, stored(folder, "black.exr", {400, 400, std::vector<float>(480'000)})};
  render.caption = "Red squares are wrong.";
  for (int i = 0; i < 400; ++i) render.marks.push_back({190 + i % 20, 70 + i / 20});  // A solid patch.
  run.probes.push_back({.name = "verify", .frames = {samples}, .illustrations = {render}});

  run.probes.push_back({.name = markup,
                        .claim = markup,
                        .message = markup,
                        .checks = {{.name = markup, .unit = markup, .basis = markup, .worst_case = markup}},
                        .frames = {{markup, 1, 1, 1, {"codes.png", "codes.png"}, {.picture = "//absent/frame.png"}}}});
  run.probes.back().frames[0].caption = markup;
  write_reports(folder, run);
}

// Only the first frame has a reference, and only the second differs between the columns.
void write_sweep(const Path& folder) {
  const ImageFiles dim = stored(folder, "dim.exr", flat(0.1F));
  RunResult run{.columns = {{"first"}, {"second"}}};
  for (const Column& column : run.columns) {
    run.probes.push_back({.name = "lamp",
                          .status = Status::pass,
                          .frames = {{"steady", 8, 8, 1, dim, dim}, {"drifting", 8, 8, 1, dim}},
                          .column = column.name});
  }
  std::vector<FrameResult>& frames = run.probes[1].frames;
  frames[0].drift = {"first"};
  frames[1].drift = {"first", 64, 0.5, 0.5};
  frames[1].rendered = stored(folder, "bright.exr", flat(0.2F));
  write_reports(folder, run);
}

// 8 x 8. Each channel has one value; that of "id" is a whole number.
using FlatPart = std::pair<std::string, std::map<std::string, double>>;

void write_parts(const Path& file, const std::vector<FlatPart>& parts) {
  std::vector<Imf::Header> headers(parts.size(), Imf::Header(8, 8));
  const auto type_of = [](const std::string& channel) { return channel == "id" ? Imf::UINT : Imf::FLOAT; };
  for (std::size_t i = 0; i < parts.size(); ++i) {
    headers[i].setName(parts[i].first);
    headers[i].setType(Imf::SCANLINEIMAGE);
    for (const auto& [name, value] : parts[i].second) headers[i].channels().insert(name, Imf::Channel(type_of(name)));
  }
  Imf::MultiPartOutputFile output(file.c_str(), headers.data(), static_cast<int>(headers.size()));
  for (std::size_t i = 0; i < parts.size(); ++i) {
    std::map<std::string, std::array<std::uint32_t, 64>> planes;
    Imf::FrameBuffer buffer;
    for (const auto& [name, value] : parts[i].second) {
      planes[name].fill(type_of(name) == Imf::UINT ? static_cast<std::uint32_t>(value)
                                                   : std::bit_cast<std::uint32_t>(static_cast<float>(value)));
      buffer.insert(name, Imf::Slice::Make(type_of(name), planes[name].data(), headers[i].dataWindow()));
    }
    Imf::OutputPart part(output, static_cast<int>(i));
    part.setFrameBuffer(buffer);
    part.writePixels(8);
  }
}

void write_diff(const ScratchDir& folder) {
  folder.write("old/luxdiff.toml", "format = 1\n[[rule]]\nmatch = 'turned.exr'\nscale = 2\nupside-down = true\n");
  for (const char* name : {"old/alpha.png", "old/gone.png", "old/broken.png", "new/-new [1].png"}) {
    folder.write(name, one_pixel_png(255));
  }
  folder.write("new/alpha.png", one_pixel_png(0));
  folder.write("new/broken.png", one_pixel_png(255).substr(0, 40));
  write_exr(folder / "old/turned.exr", image_by([](int, int y) { return y < 4 ? 400.0F : 100; }));
  write_exr(folder / "new/turned.exr", image_by([](int x, int y) { return y >= 4 ? 200.0F : x < 7 ? 50 : 51; }));

  RgbImage large{3840, 2160, std::vector<float>(std::size_t{3} * 3840 * 2160, 1)};
  for (const auto& [side, change] : {std::pair(folder / "old", 0), std::pair(folder / "new", 1)}) {
    write_parts(side / "parts.exr",
                {{"beauty", {{"R", 1}, {"G", 1}, {"B", 1}}}, {"shadow", {{"R", 2 + change}, {"G", 2}, {"B", 2}}}});
    write_parts(side / "layers.exr", {{"all",
                                       {{"R", 0.25},
                                        {"G", 0.5},
                                        {"B", 0.75},
                                        {"A", 1},
                                        {"Z", 10 + 2 * change},
                                        {"id", (1 << 24) + change},
                                        {"diffuse.R", 0},
                                        {"diffuse.G", 0},
                                        {"diffuse.B", 0}}}});
    large.values.back() = static_cast<float>(1 + 4 * change);
    write_exr(side / "4k.exr", large);
  }
  const ProcessResult diff = run_process(built_program("luxdiff"), {folder / "old", folder / "new", folder / "diff"});
  ASSERT_EQ(diff.exit_code, 2) << diff.err;  // For the broken image.
}

TEST(Page, ShowsWhatWasJudgedAndKeepsItsPlaceInChromiumAndFirefox) {
  const ScratchDir folder;
  write_run(folder / "run");
  write_sweep(folder / "sweep");
  write_diff(folder);
  // In a copy, so that the checkout stays clean.
  std::filesystem::copy(source_path("golden/luxprobe/report/browser_tests"), folder / "tests");
  const ProcessResult npm = run_process("npm", {"install", "--prefix", folder / "tests", "--omit=dev", "--no-audit"});
  ASSERT_EQ(npm.exit_code, 0) << npm.err;

  for (const auto& [kind, debians, others] :
       {std::tuple("chrome", "chromium", "google-chrome"), std::tuple("firefox", "firefox-esr", "firefox")}) {
    const std::optional<Path> browser = find_on_path(find_on_path(others) ? others : debians);
    ASSERT_TRUE(browser) << "install " << debians;
    const ProcessResult node = run_process(
        "node",
        {"--test-reporter=spec", folder / "tests/main.js", folder.path(), kind, *browser, built_program("luxdiff")},
        {.timeout_seconds = 400});
    EXPECT_EQ(node.exit_code, 0) << kind << '\n' << node.out << node.err;
  }
}

}  // namespace
}  // namespace lux
