#include "luxprobe/render/rendering.h"

#include <algorithm>

#include "luxprobe/lights/packing.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/render/band.h"
#include "luxprobe/render/levels.h"
#include "luxprobe/support/parallel.h"
#include "luxprobe/support/terminal.h"

namespace lux {
namespace {

constexpr int samples_a_band = 1 << 17;

RgbImage black_image(int width, int height) {
  return {width, height, std::vector<float>(3 * static_cast<std::size_t>(width) * static_cast<std::size_t>(height))};
}

float brightest(const glm::vec3& color) { return std::max({color.r, color.g, color.b}); }

class Renderer {
 public:
  Renderer(Gpu& gpu, const Scene& scene, const RenderOptions& options)
      : gpu_(gpu),
        scene_(scene),
        options_(options),
        lights_(pack_each(scene.lights)),
        dropped_(pack_each(options.dropped.value_or(std::vector<Light>()))) {
    const Camera& camera = scene.camera;
    result_.nits = black_image(camera.width, camera.height);
    result_.covered.resize(result_.nits.values.size() / 3);
    if (options.dropped) result_.dropped_nits = result_.nits;
    if (options.illuminance) result_.lux.assign(result_.covered.size(), -1);
    result_.reach.assign(scene.lights.size(), Reach::nothing_in_view);
    scene_.camera.width *= options.supersampling;
    scene_.camera.height *= options.supersampling;
  }

  Rendering run() && {
    const double samples = static_cast<double>(scene_.camera.width) * scene_.camera.height;
    double done = 0;
    const auto percent = [&] { return static_cast<std::size_t>(100 * done / samples); };
    ProgressBar progress("Rendering", 100);
    gpu_.rasterise(scene_, [&](const Tile& tile) {
      for (int top = 0, bottom = 0; top < tile.height; top = bottom) {
        bottom = std::min(top + samples_a_band / tile.width, tile.height);
        add_band(tile, Band(scene_, tile, top, bottom));
        const std::size_t before = percent();
        done += (bottom - top) * tile.width;
        progress.advance(percent() - before);
      }
    });

    // Metered on reflected light, so that a lamp or a screen in view does not put the room in the dark. The brightest
    // tenth is left room to go on rising.
    constexpr double share = 0.9;
    constexpr double shown_as = 0.55;
    result_.exposure = shown_as / reflected_.quantile(share).value_or(glowing_.quantile(share).value_or(shown_as));
    return std::move(result_);
  }

 private:
  void add_band(const Tile& tile, const Band& band) {
    const auto shade = [&](std::span<const gpu::LuxLight> lights) {
      Shaded shaded = gpu_.shade({.surfaces = band.surfaces(), .lights = lights, .row_length = tile.width});
      const auto to_nits = static_cast<float>(1 / options_.shader_scale);
      for (gpu::LuxLighting& each : shaded.lighting) each = {each.diffuse * to_nits, each.specular * to_nits};
      return std::move(shaded.lighting);
    };
    const std::vector<gpu::LuxLighting> on_white = shade(lights_);
    const std::vector<gpu::LuxLighting> lighting = band.combine(on_white);
    const auto dropped = dropped_.empty() ? std::vector<gpu::LuxLighting>() : band.combine(shade(dropped_));
    for (std::size_t i = 0; i < band.places().size(); ++i) {
      const glm::ivec2 place = band.places()[i];
      add(result_.nits, tile, place, band.glow()[i]);
      result_.covered[pixel_of(tile, place)] = true;
      glowing_.add(brightest(band.glow()[i]));
      if (i >= band.lit()) continue;
      const glm::vec3 reflected = lighting[i].diffuse + lighting[i].specular;
      const glm::vec3 lost = dropped.empty() ? glm::vec3(0) : dropped[i].diffuse + dropped[i].specular;
      add(result_.nits, tile, place, reflected);
      if (!dropped.empty()) add(result_.dropped_nits, tile, place, lost);
      reflected_.add(brightest(reflected + lost));
      if (options_.samples != nullptr) offer_sample(tile, place, lighting[i]);
    }
    if (options_.illuminance) add_illuminance(tile, band, on_white);
    update_reach(band);
  }

  std::size_t pixel_of(const Tile& tile, const glm::ivec2& place) const {
    const glm::ivec2 pixel = (place + glm::ivec2(tile.left, tile.top)) / options_.supersampling;
    return pixel_index(pixel.x, pixel.y, result_.nits.width);
  }

  void add(RgbImage& image, const Tile& tile, const glm::ivec2& place, const glm::vec3& nits) const {
    const glm::vec3 share = nits / static_cast<float>(options_.supersampling * options_.supersampling);
    float* pixel = &image.values[3 * pixel_of(tile, place)];
    for (int channel = 0; channel < 3; ++channel) pixel[channel] += share[channel];
  }

  void offer_sample(const Tile& tile, const glm::ivec2& place, const gpu::LuxLighting& lighting) const {
    const Vec2 pixel = tile.pixel(place.x, place.y);
    if (PixelSample* sample = options_.samples->offer(pixel / static_cast<double>(options_.supersampling))) {
      sample->seen = resolve(scene_, tile.at(place.x, place.y), pixel);
      sample->lighting = {lighting.diffuse, lighting.specular};
    }
  }

  // From one sample a pixel: a mean across a silhouette would be a reading that no meter gives.
  void add_illuminance(const Tile& tile, const Band& band, std::span<const gpu::LuxLighting> on_white) {
    for (std::size_t i = 0; i < band.lit(); ++i) {
      if (band.places()[i] % options_.supersampling != glm::ivec2(options_.supersampling / 2)) continue;
      result_.lux[pixel_of(tile, band.places()[i])] = static_cast<float>(pi * luminance(on_white[i].diffuse));
    }
  }

  void update_reach(const Band& band) {
    parallel_for(scene_.lights.size(), [&](std::size_t light) {
      const ReachTest test(scene_.lights[light]);
      Reach best = result_.reach[light];
      for (const gpu::LuxSurface& surface : band.surfaces()) {
        if (best == Reach::reaches) break;
        best = std::max(best, test(surface.position, surface.normal));
      }
      result_.reach[light] = best;
    });
  }

  Gpu& gpu_;
  Scene scene_;  // Its camera has a pixel for each sample.
  const RenderOptions& options_;
  std::vector<gpu::LuxLight> lights_;
  std::vector<gpu::LuxLight> dropped_;
  Levels reflected_;
  Levels glowing_;
  Rendering result_;
};

}  // namespace

Rendering render(Gpu& gpu, const Scene& scene, const RenderOptions& options) {
  return Renderer(gpu, scene, options).run();
}

}  // namespace lux
