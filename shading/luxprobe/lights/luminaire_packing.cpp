#include "luxprobe/lights/luminaire_packing.h"

#include <algorithm>
#include <bit>
#include <map>

#include "luxprobe/lights/image_levels.h"
#include "luxprobe/lights/image_nodes.h"
#include "luxprobe/lights/image_sparks.h"
#include "luxprobe/lights/photometry.h"
#include "luxprobe/model/derived.h"
#include "luxprobe/model/luminaire.h"

namespace lux {
namespace {

void append_profile(std::vector<std::int32_t>& words, const Light& light) {
  const Profile& profile = *light.profile;
  static_assert(gpu::LUX_PROFILE_VERTICALS == 1 && gpu::LUX_PROFILE_HORIZONTALS == 2 && gpu::LUX_PROFILE_PEAK == 3);
  words.insert(words.end(),
               {profile.type == Profile::Type::b ? 1 : 0, static_cast<std::int32_t>(profile.vertical.size()),
                static_cast<std::int32_t>(profile.horizontal.size())});
  const auto append = [&](const std::vector<double>& numbers, double factor) {
    for (const double number : numbers)
      words.push_back(std::bit_cast<std::int32_t>(static_cast<float>(number * factor)));
  };
  append({photometry_of(light.profile).peak_candela}, 1);
  append(profile.vertical, radians(1));
  append(profile.horizontal, radians(1));
  append(profile.candela, 1 / photometry_of(light.profile).peak_candela);
}

template <Aperture Shape>
PackedImage pack_image(const LightImage& image) {
  const Sparks sparks = sparks_of(image, Shape);
  std::vector<ImageLevel> levels = levels_of(image, sparks.rest, Shape);
  std::erase_if(levels,
                [](const ImageLevel& level) { return std::max(level.size.x, level.size.y) > max_emitter_texels; });
  PackedImage packed{.block = {.texels = levels.front().size, .spark_variance = static_cast<float>(sparks.variance)}};
  for (const auto& nodes : {nodes_of(image, Shape, gpu::LUX_DISTANT_NODES),
                            nodes_of(sparks.rest, Shape, gpu::LUX_NEAR_NODES), sparks.nodes}) {
    for (const gpu::LuxImageNode& node : nodes) packed.block.nodes[packed.block.node_count++] = node;
  }
  for (ImageLevel& level : levels) packed.levels.push_back(std::move(level.texels));
  return packed;
}

}  // namespace

std::vector<std::int32_t> pack_luminaires(std::span<const Light> lights) {
  std::vector<std::int32_t> words(std::max<std::size_t>(lights.size(), 1), gpu::LUX_PLAIN_RECORD);
  std::map<const Profile*, std::int32_t> headers;
  for (std::size_t i = 0; i < lights.size(); ++i) {
    if (is_textured(lights[i])) words[i] = gpu::LUX_TEXTURED_RECORD;
    if (!has_profile(lights[i])) continue;
    const auto [header, is_new] = headers.try_emplace(lights[i].profile.get(), static_cast<std::int32_t>(words.size()));
    if (is_new) append_profile(words, lights[i]);
    words[i] = header->second;
  }
  return words;
}

const PackedImage& packed_image_of(const Light& light) {
  return aperture_of(light) == Aperture::circle ? derived<pack_image<Aperture::circle>>(light.image)
                                                : derived<pack_image<Aperture::square>>(light.image);
}

}  // namespace lux
