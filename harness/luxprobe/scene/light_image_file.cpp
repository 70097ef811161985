#include "luxprobe/scene/light_image_file.h"

#include "luxprobe/base/error.h"
#include "luxprobe/image/read.h"
#include "luxprobe/image/samples.h"

namespace lux {

LightImage read_light_image(const std::filesystem::path& file) {
  const Image stored = read_image(file);
  RgbImage light;
  try {
    light = to_rec709_light(stored);
  } catch (const std::runtime_error& error) {
    fail("{}: {}", file.string(), error.what());
  }
  LightImage image{.width = light.width, .height = light.height};
  image.texels.reserve(light.values.size() / 3);
  for (std::size_t i = 0; i < light.values.size(); i += 3) {
    image.texels.emplace_back(light.values[i], light.values[i + 1], light.values[i + 2]);
  }
  return image;
}

}  // namespace lux
