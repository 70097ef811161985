#include "luxprobe/render/pixel_kinds.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "luxprobe/base/parallel.h"
#include "luxprobe/render/reference_block.h"
#include "luxprobe/scene/crease.h"

namespace lux {
namespace {

// Calls `visit` with each hit of the layer, its place in the tile and its pixel. Rows run on every core.
template <typename Visit>
void for_each_hit(const HitTile& tile, int image_width, const Visit& visit) {
  parallel_for(static_cast<std::size_t>(tile.height), [&](std::size_t row) {
    for (glm::ivec2 place(0, row); place.x < tile.width; ++place.x) {
      const Hit& hit = tile.at(place.x, place.y);
      if (hit.object != no_object) visit(hit, place, pixel_index(tile.left + place.x, tile.top + place.y, image_width));
    }
  });
}

// No crease lies between them, and no step.
bool lie_on_one_surface(const VisiblePoint& a, const VisiblePoint& b) {
  const glm::vec3 step = b.position - a.position;
  return !is_crease(a.normal, b.normal) && std::abs(dot(step, a.normal)) <= 0.42F * length(step);
}

}  // namespace

std::array<VisiblePoint, 4> PixelSurvey::points_around(std::size_t pixel, double drift_pixels) const {
  const auto row = static_cast<std::size_t>(width);
  const VisiblePoint& middle = points[pixel];
  std::array<VisiblePoint, 4> around;
  const std::array corners{pixel - row - 1, pixel - row + 1, pixel + row - 1, pixel + row + 1};
  std::ranges::transform(corners, around.begin(), [&](std::size_t corner) {
    const auto toward = [&](glm::vec3 VisiblePoint::* member) {
      return mix(middle.*member, points[corner].*member, static_cast<float>(drift_pixels));
    };
    return VisiblePoint{toward(&VisiblePoint::position), normalize(toward(&VisiblePoint::normal)), middle.tangent,
                        middle.object};
  });
  return around;
}

PixelSurvey survey_pixels(Gpu& gpu, const Scene& scene) {
  const int width = scene.camera.width;
  const int height = scene.camera.height;
  const std::size_t count = pixel_index(0, height, width);
  PixelSurvey survey{width, height, std::vector(count, PixelKind::unjudged), std::vector<VisiblePoint>(count)};
  std::vector<std::uint32_t> stacks(count);  // A hash of the objects that show, in their order.
  std::vector<PixelKind> alone = survey.kinds;
  gpu.peel(scene, [&](const DepthLayer& layer) {
    for_each_hit(layer.tile, width, [&](const Hit& hit, const glm::ivec2& place, std::size_t pixel) {
      const TexturedPoint seen = resolve(scene, hit, layer.tile.pixel(place.x, place.y));
      const auto& maps = scene.objects[static_cast<std::size_t>(hit.object)].maps;
      const bool is_plain = stacks[pixel] == 0 && (!maps || maps->maps.empty());
      if (!seen.is_see_through()) alone[pixel] = is_plain ? PixelKind::plain : PixelKind::filtered;
      survey.points[pixel] = seen.point;
      stacks[pixel] = stacks[pixel] * 0x9E3779B1U + static_cast<std::uint32_t>(hit.object) + 1;
      layer.visibility_at(place) *= glm::vec3(passed_by(scene.camera, seen));
    });
  });

  for (int y = 1; y + 1 < height; ++y) {
    for (int x = 1; x + 1 < width; ++x) {
      const std::size_t pixel = pixel_index(x, y, width);
      PixelKind kind = stacks[pixel] == 0 ? PixelKind::background : alone[pixel];
      for (int neighbour = 0; neighbour < 9 && kind != PixelKind::unjudged; ++neighbour) {
        const std::size_t other = pixel_index(x + neighbour % 3 - 1, y + neighbour / 3 - 1, width);
        const bool is_edge =
            stacks[other] != stacks[pixel] ||
            (kind == PixelKind::plain && !lie_on_one_surface(survey.points[pixel], survey.points[other]));
        if (!is_edge) continue;
        kind = stacks[pixel] == 0 || alone[other] == PixelKind::unjudged ? PixelKind::unjudged : PixelKind::edge;
      }
      survey.kinds[pixel] = kind;
    }
  }
  return survey;
}

std::vector<ShownSurface> surfaces_shown_at(Gpu& gpu, const Scene& scene, std::span<const std::size_t> pixels) {
  std::unordered_map<std::size_t, std::size_t> indices;
  for (const std::size_t pixel : pixels) indices.emplace(pixel, indices.size());
  std::vector<std::vector<ShownSurface>> stacks(pixels.size());
  gpu.peel(scene, [&](const DepthLayer& layer) {
    for_each_hit(layer.tile, scene.camera.width, [&](const Hit& hit, const glm::ivec2& place, std::size_t pixel) {
      glm::vec3& visibility = layer.visibility_at(place);
      const auto found = indices.find(pixel);
      if (found == indices.end()) {
        visibility = glm::vec3(0);
        return;
      }
      const TexturedPoint seen = resolve(scene, hit, layer.tile.pixel(place.x, place.y));
      stacks[found->second].push_back({found->second, seen, Rgb(visibility) * seen.coverage});
      visibility *= glm::vec3(passed_by(scene.camera, seen));
    });
  });
  std::vector<ShownSurface> shown;
  for (const auto& stack : stacks) shown.insert(shown.end(), stack.begin(), stack.end());
  return shown;
}

}  // namespace lux
