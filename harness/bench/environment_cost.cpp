// What an environment costs and how right it is: to prepare, to shade beside 64 filtered importance samples, and for
// the reference to integrate.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <ctime>
#include <functional>
#include <optional>
#include <vector>

#include "filtered_samples_frag.h"
#include "luxprobe/base/temporary_folder.h"
#include "luxprobe/image/write.h"
#include "luxprobe/lights/environment.h"
#include "luxprobe/lights/environment_inputs.h"
#include "luxprobe/lights/light_files.h"
#include "luxprobe/lights/packing.h"
#include "luxprobe/lights/shapes.h"
#include "luxprobe/lights/sphere_map.h"
#include "luxprobe/lights/validation.h"
#include "luxprobe/probe/skies.h"
#include "luxprobe/reference/random_cases.h"
#include "luxprobe/reference/reference.h"
#include "luxprobe/scene/light_image_file.h"
#include "luxprobe/vulkan/gpu.h"
#include "measuring.h"

namespace lux {
namespace {

struct Options {
  DeviceOptions device;
  std::optional<Path> sky;
  std::optional<Path> picture;
  int height = 1080;
  int rounds = 3;
  int cases = 1000;
};

constexpr Laws ideal_split_sum{.sky_diffuse = SkyDiffuse::harmonics, .sky_lobe = SkyLobe::split_sum_dominant};

// Of all threads together.
double least_cpu_milliseconds(int rounds, const std::function<void()>& work) {
  double least = INFINITY;
  for (int round = 0; round < rounds; ++round) {
    const std::clock_t start = std::clock();
    work();
    least = std::min(least, 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return least;
}

// With a photograph's grain, so that it is as slow to read as one.
void write_studio(const Path& file) {
  const Light studio = studio_sky(1024);
  reference::RandomCases random(1);
  RgbImage image{studio.image->width, studio.image->height};
  for (const glm::vec3& texel : studio.image->texels) {
    for (int i = 0; i < 3; ++i) image.values.push_back(texel[i] * static_cast<float>(random.uniform({0.98, 1.02})));
  }
  write_exr(file, image);
}

// The baseline's map: a cube of 512 a side, and its means over 2 x 2 texels down to one.
UserShader filtered_samples(const LightImage& image) {
  constexpr int side = 512;
  SkyTexture level{side, 6 * side};
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < side; ++x)
      level.row(y)[x] = bilinear_sample(image, equirectangular_place(cube_direction(x, y, side)));
  }
  ShaderTexture cube{{.size = {side, side, 1}, .layers = 6}, ShaderTexture::Shape::cube};
  while (level.width > 0) {
    std::vector<std::uint32_t>& words = cube.texels.levels.emplace_back();
    for (const glm::vec4& texel : level.values) {
      for (int i = 0; i < 4; ++i) words.push_back(std::bit_cast<std::uint32_t>(texel[i]));
    }
    SkyTexture half{level.width / 2, level.height / 2};
    for (int y = 0; y < 2 * half.height; ++y) {
      for (int x = 0; x < 2 * half.width; ++x) half.row(y / 2)[x / 2] += level.row(y)[x] / 4.0F;
    }
    level = half;
  }
  return {.spirv = std::string(embedded::filtered_samples_frag),
          .resources = {{.kind = ShaderResource::Kind::texture, .name = "mips", .textures = {cube}}},
          .extensions = {Extension::environment}};
}

// Eight by four balls, whose roughness rises from the first to the last.
std::vector<gpu::LuxSurface> ball_pixels(int width, int height) {
  std::vector<gpu::LuxSurface> surfaces;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const Vec2 place(8 * (x + 0.5) / width, 4 * (y + 0.5) / height);
      const Vec2 off_centre = 1.41 * (fract(place) - 0.5);
      surfaces.push_back(pack(Surface{.normal = {off_centre, std::sqrt(1 - dot(off_centre, off_centre))},
                                      .roughness = (std::floor(place.x) + 8 * std::floor(place.y) + 1) / 32}));
    }
  }
  return surfaces;
}

// Red is a white metal, and green a dielectric.
std::vector<Case> random_cases(Light light, int count) {
  reference::RandomCases random(2);
  std::vector<Case> cases;
  while (std::ssize(cases) < count) {
    light.up = random.direction();
    light.forward = random.around(light.up, 0);
    const Vec3 view = random.around({0, 0, 1}, std::cos(radians(random.uniform({0, 85}))));
    cases.push_back({light, {.view = view, .roughness = random.uniform({0.1, 1}), .f0 = {1, 0.04, 0}}});
  }
  return cases;
}

void print_errors(std::string_view name, std::span<const Lighting> values, std::span<const Lighting> truth) {
  Vec3 error(0);
  Vec3 total(0);
  const auto lobes = [](const Lighting& each) { return Vec3(each.diffuse.g, each.specular.r, each.specular.g); };
  for (std::size_t i = 0; i < truth.size(); ++i) {
    error += abs(lobes(values[i]) - lobes(truth[i]));
    total += lobes(truth[i]);
  }
  const Vec3 percent = 100.0 * error / total;
  const bool has_diffuse = std::ranges::any_of(values, [](const Lighting& each) { return each.diffuse != Rgb(0); });
  fmt::print("{:32}{:>9}{:8.2f}%{:11.2f}%", name, has_diffuse ? fmt::format("{:.3f}%", percent.x) : "", percent.y,
             percent.z);
}

std::vector<Lighting> values_of(std::span<const Case> cases, const Laws& laws) {
  std::vector<Lighting> values;
  for (const reference::Estimate& each : reference::evaluate(cases, {.laws = laws})) values.push_back(each.value);
  return values;
}

// A metal ball on a metal floor, by the reference, the core and an ideal split sum.
void draw(const Light& light, const Options& options) {
  const Material metal{.metallic = 1, .roughness = 0.3};
  Scene scene = ball_under(light, {-0.85, 0.08, 0.45}, metal);
  scene.objects.push_back({quad_mesh(40, 40), placed_at({0, -1, 0}, {0, 1, 0}), metal});
  Camera& camera = scene.camera;
  camera = {
      .position = camera.position, .target = {0, -0.2, 0}, .vertical_fov_degrees = 50, .width = 200, .height = 140};
  Gpu gpu(options.device);
  const std::vector<VisiblePoint> points = gpu.rasterise(scene);
  std::vector<Case> cases;
  for (const VisiblePoint& point : points) {
    if (point.object != no_object) cases.push_back({light, surface_at(scene, point)});
  }
  RgbImage picture{3 * camera.width, camera.height, std::vector<float>(9 * points.size())};
  int left = 0;
  for (const auto& panel : {values_of(cases, {}), gpu.shade(cases), values_of(cases, ideal_split_sum)}) {
    auto lit = panel.begin();
    for (int i = 0; i < std::ssize(points); ++i) {
      const glm::ivec2 pixel(i % camera.width, i / camera.width);
      const glm::vec3 nits = points[static_cast<std::size_t>(i)].object != no_object
                                 ? (lit++)->specular
                                 : environment_nits(light, camera_ray(camera, Vec2(pixel) + 0.5).direction);
      const glm::vec3 shown = nits / (nits + 1.5F);
      std::copy_n(&shown.r, 3, &picture.values[3 * pixel_index(left + pixel.x, pixel.y, picture.width)]);
    }
    left += camera.width;
  }
  write_png(options.picture.value(), picture);
}

int run(const Options& options) {
  const TemporaryFolder folder;
  const Path file = options.sky.value_or(folder.path() / "studio.exr");
  if (!options.sky) write_studio(file);
  Light light = environment_light();
  const double reading =
      least_cpu_milliseconds(options.rounds, [&] { light.image = checked_image(read_light_image(file)); });
  validate(light);
  if (options.picture) draw(light, options);
  const double preparing = least_cpu_milliseconds(options.rounds, [&] { prepare_environment(*light.image); });
  fmt::print("{}x{}: read in {:.0f} ms of CPU, prepared in {:.0f}: {:.1f} times  (goal: 10 or less)\n",
             light.image->width, light.image->height, reading, preparing, preparing / reading);

  const std::vector<Case> cases = random_cases(light, options.cases);
  std::vector<Lighting> truth;
  const double integrating = least_cpu_milliseconds(1, [&] { truth = values_of(cases, {}); });
  fmt::print("the reference: {:.0f} cases a second a core, both lobes  (goal: 200 or more)\n",
             1e3 * options.cases / integrating);

  fmt::print("{:32}{:>9}{:>9}{:>12}{:>12}\n", "summed error", "diffuse", "metal", "dielectric", "ms a frame");
  print_errors("harmonics, ideal split sum", values_of(cases, ideal_split_sum), truth);
  const int width = options.height * 16 / 9;
  const std::vector<gpu::LuxSurface> surfaces = ball_pixels(width, options.height);
  std::string device;
  const auto milliseconds = [&](std::string_view name, const std::optional<UserShader>& shader) {
    Gpu gpu(options.device, shader);
    device = gpu.info().name;
    fmt::print("\n");
    print_errors(name, gpu.shade(cases), truth);
    const double least =
        least_device_seconds(gpu, {.surfaces = surfaces, .lights = {&light, 1}, .row_length = width}, options.rounds);
    fmt::print("{:12.2f}", 1e3 * least);
    return least;
  };
  const double baseline = milliseconds("64 filtered importance samples", filtered_samples(*light.image));
  const double core = milliseconds("the core", std::nullopt);
  fmt::print("\n{}, {}x{}: the core is {:.2f} times as fast  (goal: 2 or more)\n", device, width, options.height,
             baseline / core);
  return 0;
}

void declare(Command command) {
  Options& options = command.options<Options>();
  add_device_options(command, options.device);
  command.add("--sky FILE", options.sky, "By default a made-up studio of 2048 x 1024");
  command.add("--picture FILE", options.picture, "Also draw the reference, the core and a split sum, as a PNG");
  command.add("--height N", options.height, "Of the 16:9 frame").between(9, 2160);
  command.add("--rounds N", options.rounds, "How many times to time each step").between(1, 100);
  command.add("--cases N", options.cases, "How many random cases to measure errors on").between(1, 1'000'000);
  command.action([&options] { return run(options); });
}

}  // namespace
}  // namespace lux

int main(int argc, char** argv) {
  return lux::run_program(
      {"environment_cost", "Times an environment's light, and measures its error.", "environment_cost --height 270"},
      argc, argv, lux::declare);
}
