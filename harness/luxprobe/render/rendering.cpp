#include "luxprobe/render/rendering.h"

#include <algorithm>
#include <cmath>

#include "luxprobe/base/error.h"
#include "luxprobe/base/parallel.h"
#include "luxprobe/base/terminal.h"
#include "luxprobe/lights/environment.h"
#include "luxprobe/lights/units.h"
#include "luxprobe/render/block.h"
#include "luxprobe/render/fog_rays.h"
#include "luxprobe/render/levels.h"
#include "luxprobe/render/reference_block.h"

namespace lux {
namespace {

RgbImage black_image(int width, int height) {
  return {width, height, std::vector<float>(3 * pixel_index(0, height, width))};
}

// From 0 to 1, for a surface that lets `passed` through.
float opacity(const glm::vec3& passed) { return 1 - (passed.r + passed.g + passed.b) / 3; }

float brightest(const glm::vec3& color) { return std::max({color.r, color.g, color.b}); }

struct Lamps {
  explicit Lamps(std::span<const Light> all) : lights(all), reach(all.begin(), all.end()) {}

  std::span<const Light> lights;
  std::vector<ReachTest> reach;
};

// For each sample of a block, as in Block.
struct LitBlock {
  std::vector<glm::vec3> glow;
  std::vector<glm::vec3> passed;
  std::vector<gpu::LuxLighting> on_white;
  std::vector<gpu::LuxLighting> lighting;
  std::vector<gpu::LuxLighting> dropped;  // Empty if no lights are.
};

// Of one layer of a block: the rays that some light still gets along.
struct FoggyRays {
  std::vector<glm::ivec2> places;
  std::vector<Vec3> ends;
  std::vector<glm::vec3> visibility;  // Before the layer dims it.
};

class Renderer {
 public:
  Renderer(Gpu& gpu, const Scene& scene, const RenderOptions& options)
      : gpu_(gpu), scene_(scene), options_(options), lamps_(scene.lights) {
    if (options.dropped) dropped_.emplace(*options.dropped);
    const Camera& camera = scene.camera;
    result_.nits = black_image(camera.width, camera.height);
    result_.covered.resize(result_.nits.values.size() / 3);
    if (options.dropped) result_.dropped_nits = result_.nits;
    if (options.illuminance) result_.lux.assign(result_.covered.size(), -1);
    result_.reach.assign(scene.lights.size(), Reach::nothing_in_view);
    if (options.samples != nullptr) {
      for (const Light& light : lamps_.lights) result_.lit_samples.emplace_back(light);
      for (const Light& light : dropped_ ? dropped_->lights : std::span<const Light>())
        result_.lit_samples.emplace_back(light);
    }
    scene_.camera.width *= options.supersampling;
    scene_.camera.height *= options.supersampling;
  }

  Rendering run() && {
    const double samples = static_cast<double>(scene_.camera.width) * scene_.camera.height;
    double done = 0;
    const auto percent = [&] { return static_cast<std::size_t>(100 * done / samples); };
    ProgressBar progress("Rendering", 100);
    gpu_.peel(scene_, [&](const DepthLayer& layer) {
      const HitTile& tile = layer.tile;
      for (int top = 0; top < tile.height; top += Block::side) {
        for (int left = 0; left < tile.width; left += Block::side) {
          const Block block(scene_, tile, {left, top});
          const FoggyRays rays = options_.fog ? rays_through_fog(layer, {left, top}, block.size()) : FoggyRays();
          add_block(layer, block);
          if (options_.fog) add_fog(layer, rays, block.size().x);
          if (!layer.is_last) continue;
          if (options_.shows_environment) add_environment(layer, {left, top}, block.size());
          const std::size_t before = percent();
          done += block.size().x * block.size().y;
          progress.advance(percent() - before);
        }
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
  std::vector<gpu::LuxLighting> shade(const Block& block, const Lamps& lamps) {
    if (block.lit() == 0) return {};
    ShadeJob job{.surfaces = block.surfaces(), .lights = lamps.lights, .row_length = block.size().x};
    if (!options_.illuminance) job.dielectrics = block.dielectrics();  // A meter reads the base layer's diffuse light.
    for (std::size_t i = 0; options_.cull_lights && i < lamps.lights.size(); ++i) {
      // The wrap model keeps to no light's geometry.
      job.culled.push_back(lamps.lights[i].model != Model::wrap &&
                           lamps.reach[i].at_best(block.bounds()) != Reach::reaches);
    }
    Shaded shaded = gpu_.shade_layers(job);
    const auto to_nits = static_cast<float>(1 / options_.shader_scale);
    for (gpu::LuxLighting& each : shaded.lighting) each = {each.diffuse * to_nits, each.specular * to_nits};
    return std::move(shaded.lighting);
  }

  LitBlock lit_by_device(const Block& block) {
    LitBlock lit{block.glow(), block.passed(), shade(block, lamps_)};
    lit.lighting = block.combine(lit.on_white);
    if (dropped_) lit.dropped = block.combine(shade(block, *dropped_));
    return lit;
  }

  LitBlock lit_by_reference(const HitTile& tile, const Block& block) {
    const ReferenceBlock exact(scene_, tile, block, options_.by_reference.value());
    Rgb doubt(0);
    LitBlock lit{exact.glow(), exact.passed(), {}, exact.shade(lamps_.lights, doubt)};
    result_.doubt_nits += doubt / static_cast<double>(options_.supersampling * options_.supersampling);
    if (options_.illuminance) lit.on_white = exact.shade_white(lamps_.lights);
    if (dropped_) lit.dropped = exact.shade(dropped_->lights, doubt);
    return lit;
  }

  void add_block(const DepthLayer& layer, const Block& block) {
    const auto [glow, passed, on_white, lighting, dropped] =
        options_.by_reference ? lit_by_reference(layer.tile, block) : lit_by_device(block);
    std::vector<std::uint64_t> ranks(options_.samples != nullptr ? block.lit() : 0);
    for (std::size_t i = 0; i < block.places().size(); ++i) {
      const glm::ivec2 place = block.places()[i];
      const std::size_t pixel = pixel_of(layer.tile, place);
      glm::vec3& visibility = layer.visibility_at(place);
      const glm::vec3 share = visibility * (block.coverage()[i] * through_fog(layer.tile, place));
      const float prominence = brightest(visibility) * opacity(passed[i]);  // A clear pane is no guide to exposure.
      visibility *= passed[i];
      const bool shows = share != glm::vec3(0);
      const bool is_lit = shows && i < block.lit();
      if (options_.samples != nullptr) offer_sample(layer.tile, place, is_lit ? &lighting[i] : nullptr, share);
      if (!shows) continue;

      add(result_.nits, pixel, share * glow[i]);
      result_.covered[pixel] = true;
      glowing_.add(brightest(glow[i]), prominence);
      if (!is_lit) continue;
      if (!ranks.empty()) ranks[i] = options_.samples->rank_of(layer.tile.pixel(place.x, place.y));
      const glm::vec3 reflected = lighting[i].diffuse + lighting[i].specular;
      const glm::vec3 lost = dropped.empty() ? glm::vec3(0) : dropped[i].diffuse + dropped[i].specular;
      add(result_.nits, pixel, share * reflected);
      if (!dropped.empty()) add(result_.dropped_nits, pixel, share * lost);
      reflected_.add(brightest(reflected + lost), prominence);
    }
    if (options_.illuminance) add_illuminance(layer.tile, block, on_white);
    update_reach(block);
    if (ranks.empty()) return;
    parallel_for(result_.lit_samples.size(), [&](std::size_t light) {
      result_.lit_samples[light].offer(scene_, layer.tile, block, ranks, options_.supersampling);
    });
  }

  // The share of the light from the end of a pixel's ray that reaches the eye.
  float through_fog(const HitTile& tile, const glm::ivec2& place) const {
    if (!options_.fog) return 1;
    const double metres = distance(scene_.camera.position, end_of_ray(scene_, tile, place));
    return static_cast<float>(std::exp(-options_.fog->extinction * metres));
  }

  FoggyRays rays_through_fog(const DepthLayer& layer, const glm::ivec2& corner, const glm::ivec2& size) const {
    FoggyRays rays;
    for (int i = 0; i < size.x * size.y; ++i) {
      const glm::ivec2 place = corner + glm::ivec2(i % size.x, i / size.x);
      const bool ends_here = layer.is_last || layer.tile.at(place.x, place.y).object != no_object;
      if (!ends_here || layer.visibility_at(place) == glm::vec3(0)) continue;
      rays.places.push_back(place);
      rays.ends.push_back(end_of_ray(scene_, layer.tile, place));
      rays.visibility.push_back(layer.visibility_at(place));
    }
    return rays;
  }

  // The share of a pixel that a layer stops sees the glow as far as that layer.
  void add_fog(const DepthLayer& layer, const FoggyRays& rays, int row_length) {
    const std::vector<glm::vec3> glow = options_.by_reference
                                            ? glow_by_reference(scene_, options_.fog.value(), rays.ends)
                                            : glow_by_device(gpu_, scene_, options_.fog.value(), rays.ends, row_length);
    for (std::size_t i = 0; i < glow.size(); ++i) {
      const glm::vec3 goes_on = layer.is_last ? glm::vec3(0) : layer.visibility_at(rays.places[i]);
      add(result_.nits, pixel_of(layer.tile, rays.places[i]), (rays.visibility[i] - goes_on) * glow[i]);
    }
  }

  // What all the layers let through of it.
  void add_environment(const DepthLayer& layer, const glm::ivec2& corner, const glm::ivec2& size) {
    for (const Light& light : scene_.lights) {
      for (int i = 0; light.type == LightType::environment && i < size.x * size.y; ++i) {
        const glm::ivec2 place = corner + glm::ivec2(i % size.x, i / size.x);
        const glm::vec3& visibility = layer.visibility_at(place);
        if (visibility == glm::vec3(0)) continue;
        const glm::vec3 nits =
            environment_nits(light, camera_ray(scene_.camera, layer.tile.pixel(place.x, place.y)).direction);
        const std::size_t pixel = pixel_of(layer.tile, place);
        add(result_.nits, pixel, visibility * nits * through_fog(layer.tile, place));
        result_.covered[pixel] = true;
        glowing_.add(brightest(nits), brightest(visibility));
      }
    }
  }

  std::size_t pixel_of(const HitTile& tile, const glm::ivec2& place) const {
    const glm::ivec2 pixel = (place + glm::ivec2(tile.left, tile.top)) / options_.supersampling;
    return pixel_index(pixel.x, pixel.y, result_.nits.width);
  }

  void add(RgbImage& image, std::size_t pixel, const glm::vec3& nits) const {
    const glm::vec3 share = nits / static_cast<float>(options_.supersampling * options_.supersampling);
    float* values = &image.values[3 * pixel];
    for (int channel = 0; channel < 3; ++channel) values[channel] += share[channel];
  }

  // `lighting` is null for a surface that shows no reflected light.
  void offer_sample(const HitTile& tile, const glm::ivec2& place, const gpu::LuxLighting* lighting,
                    const glm::vec3& share) const {
    const Vec2 pixel = tile.pixel(place.x, place.y);
    const Vec2 in_image = pixel / static_cast<double>(options_.supersampling);
    if (!options_.samples->wants(in_image)) return;
    const TexturedPoint seen = resolve(scene_, tile.at(place.x, place.y), pixel);
    if (lighting != nullptr) {
      options_.samples->offer(in_image, seen, Lighting{lighting->diffuse, lighting->specular}, share);
    } else if (seen.is_see_through()) {
      options_.samples->offer(in_image, seen, std::nullopt, share);
    }
  }

  // From one sample a pixel: a mean across a silhouette would be a reading that no meter gives. It is that of the
  // nearest surface that is at least half opaque.
  void add_illuminance(const HitTile& tile, const Block& block, std::span<const gpu::LuxLighting> on_white) {
    for (std::size_t i = 0; i < block.lit(); ++i) {
      if (block.places()[i] % options_.supersampling != glm::ivec2(options_.supersampling / 2)) continue;
      float& lux = result_.lux[pixel_of(tile, block.places()[i])];
      if (lux < 0 && opacity(block.passed()[i]) >= 0.5F) lux = static_cast<float>(pi * luminance(on_white[i].diffuse));
    }
  }

  void update_reach(const Block& block) {
    if (block.lit() == 0) return;
    parallel_for(lamps_.reach.size(), [&](std::size_t light) {
      const ReachTest& test = lamps_.reach[light];
      const Reach possible = test.at_best(block.bounds());
      Reach best = result_.reach[light];
      for (const gpu::LuxSurface& surface : block.surfaces()) {
        if (best >= possible) break;
        best = std::max(best, test(surface.position, surface.normal));
      }
      result_.reach[light] = best;
    });
  }

  Gpu& gpu_;
  Scene scene_;  // Its camera has a pixel for each sample.
  const RenderOptions& options_;
  Lamps lamps_;
  std::optional<Lamps> dropped_;
  Levels reflected_;
  Levels glowing_;
  Rendering result_;
};

}  // namespace

Rendering render(Gpu& gpu, const Scene& scene, const RenderOptions& options) {
  try {
    return Renderer(gpu, scene, options).run();
  } catch (const std::invalid_argument& error) {
    fail("a surface in view cannot be shaded: {}; check the scene's scale and materials", error.what());
  }
}

}  // namespace lux
